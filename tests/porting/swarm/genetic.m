function [best, trace] = genetic(cost, opt)
% A genetic search that always keeps its best chromosome.
pop = opt.limit*(2*rand(opt.count, opt.dim) - 1);
trace = [];
for gen = 1:opt.iter
    costs = zeros(opt.count, 1);
    for i = 1:opt.count
        costs(i) = cost(pop(i, :));
    end
    [lowest, k] = min(costs);
    best = pop(k, :);
    trace = [trace lowest];
    pop = mutate(crossover(roulette(pop, costs), opt.pc), opt, gen);
    pop(1, :) = best;
end
