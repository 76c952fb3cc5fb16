% In the shape of the simple script of nctool, with every plot switched on.
[simpleclusterInputs,simpleclusterTargets] = simplecluster_dataset;
x = simpleclusterInputs;

dimension1 = 10;
dimension2 = 10;
net = selforgmap([dimension1 dimension2]);

[net,tr] = train(net,x);

y = net(x);

view(net)
figure, plotsomtop(net)
figure, plotsomnc(net)
figure, plotsomnd(net)
figure, plotsomplanes(net)
figure, plotsomhits(net,x)
figure, plotsompos(net,x)

assert(sum(any(y, 2)) > 50);
