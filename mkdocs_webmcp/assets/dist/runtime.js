import{pb as r,qb as e}from"./shared-XKENMTSO.js";r();export{e as resume};
