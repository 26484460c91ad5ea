import{vb as r,wb as e}from"./shared-ZSGYNF2K.js";r();export{e as resume};
