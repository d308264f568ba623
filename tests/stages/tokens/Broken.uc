"no closing quote
'no closing quote
§§ \ 0x 1.2.3 99999999999
` `{Open `Unknown
`define
`define Takes(X) X
`Takes(never closed
Next /* never /* closed */
