import"../chunks/chunk-J52YTXKQ.js";import"../chunks/chunk-QOVB63VZ.js";
