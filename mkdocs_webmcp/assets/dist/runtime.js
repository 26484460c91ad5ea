import{Ea as r,Fa as e}from"./shared-VFZGTYDG.js";r();export{e as resume};
