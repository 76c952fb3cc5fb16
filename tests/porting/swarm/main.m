% Start a network from the weights that a swarm and a genetic search have found.
clear; clc
addpath(genpath(pwd))
rng(3)
settings_of_search

%% Data
[x, t] = make_data(40);
[xn, ps] = mapminmax(x);
net = newff([-1 1; -1 1], [opt.hidden 1], {'tansig', 'purelin'}, 'trainlm');
net.trainParam.epochs = 20;
net.trainParam.show = NaN;
opt.dim = 4*opt.hidden + 1;
cost = @(w) fitness(w, net, xn, t);

%% Search
[best, history] = pso(cost, opt);
report('PSO', history);
[genes, trace] = genetic(cost, opt);
report('GA', trace);
if trace(end) < history(end)
    best = genes;
end

%% Polish
net = train(decode(best, net), xn, t);
[rmse, r2] = scores(t, sim(net, xn));
fprintf('RMSE %.3f, R^2 %.3f\n', rmse, r2);
