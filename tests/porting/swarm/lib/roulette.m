function chosen = roulette(pop, costs)
% Draw rows, the cheaper the likelier.
shares = cumsum(1./costs)/sum(1./costs);
chosen = pop;
for i = 1:size(pop, 1)
    chosen(i, :) = pop(find(shares >= rand, 1), :);
end
