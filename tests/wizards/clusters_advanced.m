% In the shape of the advanced script of nctool, with every plot switched on.
[irisInputs,irisTargets] = iris_dataset;
x = irisInputs;

dimension1 = 10;
dimension2 = 10;
net = selforgmap([dimension1 dimension2]);
net.plotFcns = {'plotsomtop','plotsomnc','plotsomnd', ...
    'plotsomplanes', 'plotsomhits', 'plotsompos'};

[net,tr] = train(net,x);

y = net(x);

view(net)
figure, plotsomtop(net)
figure, plotsomnc(net)
figure, plotsomnd(net)
figure, plotsomplanes(net)
figure, plotsomhits(net,x)
figure, plotsompos(net,x)

if (false)
    genFunction(net,'myNeuralNetworkFunction');
    y = myNeuralNetworkFunction(x);
end
if (false)
    genFunction(net,'myNeuralNetworkFunction','MatrixOnly','yes');
    y = myNeuralNetworkFunction(x);
end
if (false)
    gensim(net);
end

assert(sum(any(y, 2)) > 50);
