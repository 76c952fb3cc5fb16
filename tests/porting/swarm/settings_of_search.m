opt.hidden = 3;
opt.count = 12;   % particles, or chromosomes
opt.iter = 10;
opt.limit = 2;
opt.c1 = 1.5; opt.c2 = 1.5;
opt.pc = 0.7; opt.pm = 0.2;
