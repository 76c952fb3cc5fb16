function [gbest, history] = pso(cost, opt)
% Particle swarm with a falling inertia.
vmax = 0.2*opt.limit;
for i = 1:opt.count
    particle(i).x = opt.limit*(2*rand(1, opt.dim) - 1);
    particle(i).v = zeros(1, opt.dim);
    particle(i).best = particle(i).x;
    particle(i).cost = cost(particle(i).x);
end
[lowest, i] = min([particle.cost]);
gbest = particle(i).x;
history = zeros(1, opt.iter);
for it = 1:opt.iter
    w = 0.9 - 0.5*it/opt.iter;
    for i = 1:opt.count
        p = particle(i);
        p.v = w*p.v + opt.c1*rand*(p.best - p.x) + opt.c2*rand*(gbest - p.x);
        p.v = clip(p.v, vmax);
        p.x = clip(p.x + p.v, opt.limit);
        c = cost(p.x);
        if c < p.cost
            p.cost = c; p.best = p.x;
        end
        if c < lowest
            lowest = c; gbest = p.x;
        end
        particle(i) = p;
    end
    history(it) = lowest;
end
end
