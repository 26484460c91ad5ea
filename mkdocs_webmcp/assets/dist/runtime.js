import{sb as r,tb as e}from"./shared-7ZYASDUP.js";r();export{e as resume};
