"""Right answers to both courses' assignments, written in the ways that students write them."""

# The older course, in column vectors.
OLDER = """import numpy as np
def computeCost(X, y, theta):
    m = y.shape[0]
    errors = X.dot(theta) - y
    return (errors.T @ errors)[0, 0] / (2 * m)
def gradientDescentMulti(X, y, theta, alpha, num_iters):
    m = y.shape[0]
    J_history = np.zeros((num_iters, 1))
    for i in range(num_iters):
        theta -= alpha / m * np.sum((X @ theta - y) * X, axis=0).reshape(-1, 1)
        J_history[i] = computeCost(X, y, theta)
    return theta, J_history
def featureNormalize(X):
    mu, sigma = np.zeros((1, X.shape[1])), np.zeros((1, X.shape[1]))
    for j in range(X.shape[1]):
        mu[0, j], sigma[0, j] = X[:, j].mean(), X[:, j].std(ddof=1)
        X[:, j] = (X[:, j] - mu[0, j]) / sigma[0, j]
    return X, mu, sigma
def normalEqn(X, y):
    return np.linalg.pinv(X.T.dot(X)).dot(X.T).dot(y)
"""
TWO_THETAS = """
def gradientDescent(X, y, theta, alpha, num_iters):
    for _ in range(num_iters):
        errors = theta[0] + theta[1] * X[:, 1] - y
        theta[0] = theta[0] - alpha * errors.mean()
        theta[1] = theta[1] - alpha * (errors * X[:, 1]).mean()
    return theta
"""
MATRICES = """
X, y = np.matrix(X), np.matrix(y).T
def computeCostMulti(X, y, theta):
    return np.sum(np.power(X * theta.T - y, 2)) / (2 * len(X))
def gradientDescent(X, y, theta, alpha, iters):
    costs = np.zeros(iters)
    for i in range(iters):
        error, updated = X * theta.T - y, np.matrix(np.zeros(theta.shape))
        for j in range(theta.shape[1]):
            updated[0, j] = theta[0, j] - alpha / len(X) * np.sum(np.multiply(error, X[:, j]))
        theta = updated
        costs[i] = computeCostMulti(X, y, theta)
    return theta, costs
"""
RIDGE = """
def linearRegCostFunction(theta, X, y, lambda_=0.0):
    m, errors, weights = len(y), X @ theta - y, theta.copy()
    weights[0] = 0
    J = (errors @ errors + lambda_ * weights @ weights) / (2 * m)
    return J, (X.T @ errors + lambda_ * weights) / m
def cost(X, y, theta, lam):
    return (np.sum((X @ theta - y) ** 2) + lam * np.sum(theta[1:] ** 2)) / (2 * len(y))
def gradient_descent(X, y, theta, alpha, lam, iterations):
    for _ in range(iterations):
        theta = theta - alpha * linearRegCostFunction(theta, X, y, lam)[1]
    return theta
def normal_equation(X, y, lam):
    L = np.eye(X.shape[1])
    L[0, 0] = 0
    return np.linalg.solve(X.T @ X + lam * L, X.T @ y)
def compute_cost_linear_reg(X, y, w, b, lambda_=1):
    return np.mean((X @ w + b - y) ** 2) / 2 + lambda_ / (2 * len(y)) * np.sum(w**2)
"""
NEWER_DESCENT = """
import copy, math
def gradient_descent(X, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
    J_history, w, b = [], copy.deepcopy(w_in), b_in
    for i in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w, b)
        w = w - alpha * dj_dw
        b = b - alpha * dj_db
        J_history.append(cost_function(X, y, w, b))
        if i % math.ceil(num_iters / 10) == 0:
            print(f"Iteration {i:4d}: Cost {J_history[-1]:8.2f}")
    return w, b, J_history
"""
NEWER = f"""
def compute_cost(X, y, w, b):
    m, total = X.shape[0], 0.0
    for i in range(m):
        total += (np.dot(X[i], w) + b - y[i]) ** 2
    return total / (2 * m)
def compute_gradient(X, y, w, b):
    m, n = X.shape
    dj_dw, dj_db = np.zeros((n,)), 0.0
    for i in range(m):
        err = np.dot(X[i], w) + b - y[i]
        for j in range(n):
            dj_dw[j] += err * X[i, j]
        dj_db += err
    return dj_db / m, dj_dw / m
def zscore_normalize_features(X):
    mu, sigma = np.mean(X, axis=0), np.std(X, axis=0)
    return (X - mu) / sigma, mu, sigma
{NEWER_DESCENT}"""
# The newer course's first week: x is flat, w is a number, and descent's parameters are reordered.
FIRST_WEEK = """
def compute_cost(x, y, w, b):
    m, total = x.shape[0], 0
    for i in range(m):
        total = total + (w * x[i] + b - y[i]) ** 2
    return 1 / (2 * m) * total
def compute_gradient(x, y, w, b):
    m, dj_dw, dj_db = x.shape[0], 0, 0
    for i in range(m):
        dj_dw += (w * x[i] + b - y[i]) * x[i]
        dj_db += w * x[i] + b - y[i]
    return dj_dw / m, dj_db / m
def gradient_descent(x, y, w_in, b_in, alpha, num_iters, cost_function, gradient_function):
    J_history, p_history, w, b = [], [], w_in, b_in
    for i in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        J_history.append(cost_function(x, y, w, b))
        p_history.append([w, b])
    return w, b, J_history, p_history
"""
# It cannot be run for one step, and gives its history first.
PRINTING = """
def gradient_descent(X, y, theta, alpha, iterations, verbose=True):
    history = []
    for i in range(iterations):
        theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
        if i % (iterations // 10) == 0 and verbose:
            print(i, theta)
        if i % 10 == 0:
            history.append(np.mean((X @ theta - y) ** 2) / 2)
    return history, theta
"""
# It takes arrays of one number for numbers, which NumPy allowed until 2.4.
OLDER_NUMPY = """
def calculate_cost(X, y, theta):
    errors = X @ theta - y.reshape(-1, 1)
    return float(errors.T @ errors) / (2 * len(y))
def gradientDescent(X, y, theta, alpha, num_iters):
    J_history = np.zeros(num_iters)
    for i in range(num_iters):
        errors, updated = X @ theta - y, np.zeros((len(theta), 1))
        for j in range(len(theta)):
            updated[j, 0] = theta[j] - alpha / len(y) * (X[:, j] @ errors)
        theta = updated
        J_history[i] = (errors.T @ errors) / (2 * len(y))
    return theta, J_history
"""
# It stops once it has converged, and keeps J only now and then.
STOPPING = """
def gradient_descent(X, y, theta, learning_rate=0.01, epochs=1000, tolerance=1e-3):
    history = []
    for i in range(epochs):
        slopes = X.T @ (X @ theta - y) / len(y)
        if np.linalg.norm(slopes) < tolerance:
            break
        theta = theta - learning_rate * slopes
        if i % 30 == 0 or i == epochs - 1:
            history.append(np.mean((X @ theta - y) ** 2) / 2)
    return theta, history
"""
