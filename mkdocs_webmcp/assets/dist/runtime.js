import{Ib as r,Jb as e}from"./shared-GALSGUDB.js";r();export{e as resume};
