import{rb as r,sb as e}from"./shared-MCIIHTSR.js";r();export{e as resume};
