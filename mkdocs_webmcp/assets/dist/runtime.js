import{rb as r,sb as e}from"./shared-I4LR7UOO.js";r();export{e as resume};
