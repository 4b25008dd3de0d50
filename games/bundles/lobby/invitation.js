import{g as t}from"../chunks/chunk-KKA6XR6C.js";addEventListener("load",()=>{for(let o of t("invitation").dataset.prefetch.split(" "))fetch(o).then(i=>i.blob()).catch(()=>null)});
