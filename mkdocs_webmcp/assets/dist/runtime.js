import{sb as r,tb as e}from"./shared-XSCZYLBR.js";r();export{e as resume};
