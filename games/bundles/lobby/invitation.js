import{g as t}from"../chunks/chunk-5NWR3U7B.js";addEventListener("load",()=>{for(let o of t("invitation").dataset.prefetch.split(" "))fetch(o).then(i=>i.blob()).catch(()=>null)});
