export const STARTER = `import numpy as np

# X is your table, with a column of ones first. y is the target.
# Replace each raise with your own code. Run checks those that you have written.


def cost(X, y, theta):
    """J: the sum of the squared errors, over 2m."""
    raise NotImplementedError


def gradient(X, y, theta):
    """The slope of J along each theta: one number for each column of X."""
    raise NotImplementedError


def gradient_descent(X, y, theta, alpha, iterations):
    """Theta after so many steps downhill. You may also return the J of each step."""
    raise NotImplementedError


def scale(X):
    """The scaled X, the means and the SDs. Give it X[:, 1:], since ones cannot be scaled."""
    raise NotImplementedError


def normal_equation(X, y):
    """The theta at which the gradient is zero."""
    raise NotImplementedError


print("X has shape", X.shape, "and y has shape", y.shape)
`;
