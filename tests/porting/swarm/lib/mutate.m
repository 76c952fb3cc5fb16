function pop = mutate(pop, opt, gen)
% The steps shrink as the generations pass.
scale = (1 - gen/opt.iter)^2;
for i = 1:size(pop, 1)
    if rand < opt.pm
        j = randi(opt.dim);
        pop(i, j) = clip(pop(i, j) + scale*randn, opt.limit);
    end
end
