import{Hb as r,Ib as e}from"./shared-H6NHUGKO.js";r();export{e as resume};
