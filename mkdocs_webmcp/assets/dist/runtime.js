import{Fa as r,Ga as e}from"./shared-MRCSHBXF.js";r();export{e as resume};
