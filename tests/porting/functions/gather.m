function y = gather(first, varargin)
y = {first, nargin, varargin{:}};
end
