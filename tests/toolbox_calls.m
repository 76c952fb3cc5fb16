% The toolbox's rarer functions, called as a script calls them. Each result is worked on paper.
x = {[1 2], [3 4], [5 6]};
[N, Q, TS, M] = nnsize(x);
assert(isequal([N Q TS M], [1 2 3 1]));
assert(isequal([numelements(x) numsamples(x) numtimesteps(x) numsignals(x)], [1 2 3 1]));
assert(numfinite(x) == 6 && numnan(catsamples(x, {7}, 'pad')) == 2);
assert(isequal(nncell2mat(cattimesteps(gettimesteps(x, 3), settimesteps(x, 1:2, {[0 0], [0 1]}))), [5 6 0 0 0 1 5 6]));
assert(isequal(cell2mat(getsamples(setsamples(x, 2, {7, 8, 9}), 2)), [7 8 9]));
assert(isequal(cell2mat(getelements(setelements(catelements(x, x), 1, gnegate(x)), 1)), -(1:6)));
assert(isequal(cell2mat(getsignals(setsignals(catsignals(x, x), 2, nndata(1, 2, 3, 4)), 2)), 4 * ones(1, 6)));
assert(isequal(cell2mat(gsqrt(extendts(cellmat(1, 1, 1, 1, 4), 1, 9))), [2 3]));
assert(isequal(tapdelay(x, 1, 3, [0 2]), [5 6; 1 2]));
assert(isequal(nncorr([1 2], [1 0], 1), [0 1 2]));

assert(isequal([elliotsig(1) elliot2sig(1) netinv(2) radbasn(3)], [0.5 0.5 0.5 1]));
assert(isequal(pnormc(3, 5), [3; 4]) && isequal(size(tritop(8, 5)), [2 40]));
setdemorandstream(1);
assert(abs(randsmall(1, 1) - 0.01 * (2 * 0.417022004702574 - 1)) < 1e-15);
[y, ps] = removerows([1 2; 3 4], 'ind', 1);
assert(isequal(removerows('apply', [5; 6], ps), 6) && isequal(lvqoutputs(eye(2)), eye(2)));

net = nnt2lin([0 2], 0, 0);
g = [defaultderiv('dperf_dwb', net, [1 2], [3 5]), staticderiv('dperf_dwb', net, [1 2], [3 5]), ...
     bttderiv('dperf_dwb', net, [1 2], [3 5]), fpderiv('dperf_dwb', net, [1 2], [3 5]), ...
     num2deriv('dperf_dwb', net, [1 2], [3 5]), num5deriv('dperf_dwb', net, [1 2], [3 5])];
assert(max(max(abs(g - repmat([8; 13], 1, 6)))) < 1e-6);
assert(mse(net, [1 2], [0 0], [2 1], 'regularization', 0.5) == 1.5);
assert(msne([8 0], [-8 16]) == 0.5 && msnereg([8 0], [-8 16], [1 3], struct('ratio', 0.5)) == 2.75);
assert(msesparse([1 0; 3 0]) == 5);
assert(sim(nnt2p([0 1], 2, -1), 1) == 1 && sim(nnt2rb([0 1], 1, 1, 3, 2), 1) == 5);
assert(sim(nnt2ff([0 1], {2, 3}, {1, 0}, {'purelin', 'purelin'}), 1) == 9);
assert(sim(nnt2elm([0 1], [2 3], 0, 1, 4), 0) == 4 && sim(nnt2hop(2, 0.1), 1, [], 0.2) == 0.5);
assert(isequal(sim(nnt2c([0 1], [0; 1]), 0.9), sim(nnt2som([0 1], 2, [0; 1]), 0.9), [0; 1]));
assert(isequal(sim(nnt2lvq([0 1], [0; 1], [0 1; 1 0]), 0.9), [1; 0]));

net = adddelay(openloop(narxnet(1:2, 1:2, 3, 'closed')));
assert(net.numInputs == 2 && net.numInputDelays == 3 && ~isconfigured(net));
net = noloop(net);
net = unconfigure(configure(net, 'inputs', [0 1; 2 3], 1));
[net, pi, pl, po] = prune(net);
assert(pi == 1 && pl == 2 && po == 1);
assert(isequal(cell2mat(prunedata(net, pi, pl, po, {[]; 5})), 5));
net = distdelaynet({0:4, 0:3}, 8, 'trainoss');
assert(net.numInputDelays == 4 && net.numLayerDelays == 3);
net = newdtdnn([0 1], [3 1], {0:4, 0:3}, {'tansig', 'purelin'});
assert(net.numLayerDelays == 3);
net = newlrn([0 1 2], [0 1 4], 3);
assert(net.layerConnect(1, 1));
net = sp2narx(newnarxsp({[0 1]; [0 1]}, 1:2, 1:2, [3 1], {'tansig', 'purelin'}));
assert(net.numInputs == 1);
figure, plotwb(net)

[x, t] = iris_dataset;
autoenc = trainAutoencoder(x, 4, 'MaxEpochs', 50, 'DecoderTransferFunction', 'purelin');
features = encode(autoenc, x);
assert(max(max(abs(decode(autoenc, features) - predict(autoenc, x)))) < 1e-12);
assert(isequal(size(autoenc.EncoderWeights), [4 4]) && autoenc.HiddenSize == 4);
softnet = trainSoftmaxLayer(features, t, 'LossFunction', 'crossentropy', 'MaxEpochs', 50);
deepnet = stack(autoenc, softnet);
assert(max(max(abs(deepnet(x) - softnet(features)))) < 1e-9);
figure, plotWeights(autoenc);
net = fitnet(2, 'trainbr');
net.trainParam.epochs = 5;
[net, tr] = train(net, x(1:3, :), x(4, :));
figure, plotbr(tr)
