import{sb as r,tb as e}from"./shared-OOQQOI3Q.js";r();export{e as resume};
