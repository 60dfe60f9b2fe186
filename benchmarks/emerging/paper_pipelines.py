"""The paper's pipelines: a scaler, one of three samplers and one of ten classifiers."""

from collections.abc import Iterator

import numpy as np
from imblearn.combine import SMOTEENN
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from sklearn.base import clone
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

SAMPLERS = {
    "SMOTE": SMOTE(random_state=0),
    "undersampling": RandomUnderSampler(random_state=0),
    "SMOTEENN": SMOTEENN(random_state=0),
}
# For thousands of fits, ensembles are small and resampled sets are cut to a random part.
CLASSIFIERS = {
    "AB": AdaBoostClassifier(n_estimators=20, random_state=0),
    "DT": DecisionTreeClassifier(random_state=0),
    "GBC": GradientBoostingClassifier(n_estimators=25, learning_rate=0.3, random_state=0),
    "KNN": KNeighborsClassifier(),
    "NB": GaussianNB(),
    "LSV": LinearSVC(random_state=0),
    "NN": MLPClassifier((32,), learning_rate_init=0.01, max_iter=30, random_state=0),
    "QDA": QuadraticDiscriminantAnalysis(reg_param=0.01),
    "RF": RandomForestClassifier(25, random_state=0),
    "SGD": SGDClassifier(random_state=0),
}
MOST_RESAMPLED = 3000


def predictions(
    train: np.ndarray, labels: np.ndarray, test: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    scaler = StandardScaler().fit(train)
    train, test = scaler.transform(train), scaler.transform(test)
    for sampler_name, sampler in SAMPLERS.items():
        examples, answers = clone(sampler).fit_resample(train, labels)
        rows = np.random.default_rng(0).permutation(len(answers))[:MOST_RESAMPLED]
        for name, classifier in CLASSIFIERS.items():
            model = clone(classifier).fit(examples[rows], answers[rows])
            yield f"{name} + {sampler_name}", model.predict(test)
