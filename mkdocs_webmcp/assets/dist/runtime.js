import{Ab as e,zb as r}from"./shared-GBJAJB7R.js";r();export{e as resume};
