function pop = crossover(pop, pc)
n = size(pop, 1);
for i = 1:n
    k = ceil(rand(1, 2)*n);
    if rand > pc || k(1) == k(2)
        continue
    end
    share = rand;
    a = pop(k(1), :); b = pop(k(2), :);
    pop(k(1), :) = share*a + (1 - share)*b;
    pop(k(2), :) = share*b + (1 - share)*a;
end
