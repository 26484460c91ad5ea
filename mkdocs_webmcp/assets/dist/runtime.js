import{Ib as r,Jb as e}from"./shared-HF4PFW3G.js";r();export{e as resume};
