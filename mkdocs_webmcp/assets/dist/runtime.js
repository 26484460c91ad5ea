import{Ab as e,zb as r}from"./shared-U2LOSDDX.js";r();export{e as resume};
