import{Ea as r,Fa as e}from"./shared-3WZQATTD.js";r();export{e as resume};
