import{Ab as e,zb as r}from"./shared-MWIUZVNP.js";r();export{e as resume};
