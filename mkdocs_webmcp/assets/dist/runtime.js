import{Ib as r,Jb as e}from"./shared-DI43E52I.js";r();export{e as resume};
