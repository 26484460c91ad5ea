import{Hb as r,Ib as e}from"./shared-KHUAFKD5.js";r();export{e as resume};
