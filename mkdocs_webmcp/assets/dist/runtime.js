import{sb as r,tb as e}from"./shared-TLCGPPV3.js";r();export{e as resume};
