import"./chunk-J52YTXKQ.js";import"./chunk-QOVB63VZ.js";
