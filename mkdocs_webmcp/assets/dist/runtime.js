import{Ib as r,Jb as e}from"./shared-CPECMPK3.js";r();export{e as resume};
