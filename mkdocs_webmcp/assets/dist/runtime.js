import{Ib as r,Jb as e}from"./shared-B5OSA6JJ.js";r();export{e as resume};
