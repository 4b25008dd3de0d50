import{a as o,g as r}from"../chunks/chunk-5NWR3U7B.js";var i=t=>document.querySelector(`meta[property="og:${t}"]`).content,m=r("link"),p;(p=r("share"))==null||p.addEventListener("click",async()=>{let t={text:`${i("title")}
${i("description")}`,url:m.value};try{await navigator.share(t)}catch(e){e.name!=="AbortError"&&await o(m,r("shared"))}});
