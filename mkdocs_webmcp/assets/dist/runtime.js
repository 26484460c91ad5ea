import{Ib as r,Jb as e}from"./shared-GBTCBZJN.js";r();export{e as resume};
