import{ub as r,vb as e}from"./shared-N3X4UGNC.js";r();export{e as resume};
