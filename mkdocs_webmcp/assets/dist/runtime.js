import{rb as r,sb as e}from"./shared-6E2X6WWS.js";r();export{e as resume};
