import{rb as r,sb as e}from"./shared-LTL3X635.js";r();export{e as resume};
