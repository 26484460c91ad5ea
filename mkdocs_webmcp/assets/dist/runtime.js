import{Ea as r,Fa as e}from"./shared-FL3W3MQH.js";r();export{e as resume};
