import{Ab as e,zb as r}from"./shared-XRHRKIIZ.js";r();export{e as resume};
