function net = decode(w, net)
% Put a row of genes into the network.
h = net.layers{1}.size;
net.IW{1,1} = reshape(w(1:2*h), h, 2);
net.b{1} = reshape(w(2*h + 1:3*h), h, 1);
net.LW{2,1} = w(3*h + 1:4*h);
net.b{2} = w(end);
