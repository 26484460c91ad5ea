import{Hb as r,Ib as e}from"./shared-REDRS2OU.js";r();export{e as resume};
