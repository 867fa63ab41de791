"""Many classes, nominal columns, wide tables, and choosing C and γ."""

from pathlib import Path

import numpy as np
import pytest
import scipy.io
from sklearn.datasets import load_iris, load_wine
from sklearn.model_selection import cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

WEATHER = (
    "@relation r\n@attribute sky {sun,rain}\n@attribute wind {calm,strong}\n"
    "@attribute play {no,yes}\n@data\nsun,calm,yes\nsun,strong,yes\nrain,calm,no\nrain,strong,no\n"
)


def as_csv(X, y):
    return "".join(f"{','.join(map(repr, x))},{k}\n" for x, k in zip(X.tolist(), y, strict=True))


@pytest.fixture
def iris():
    X, y = load_iris(return_X_y=True)
    return X, np.array(["yes", "Maybe", "no"])[y]


@pytest.mark.parametrize(("flag", "wrap"), [("", None), ("--multiclass ovr", OneVsRestClassifier)])
def test_all_classes_are_fitted_as_scikit_learn_fits_them(fit, iris, flag, wrap):
    X, y = iris
    Z = X[::2] + np.random.default_rng(0).normal(0, 0.5, X[::2].shape)
    Path("test.csv").write_text(as_csv(Z, y[::2]))
    result = fit(as_csv(X, y), f"--C 1 {flag} --test test.csv --json").json
    peer = SVC(kernel="linear", tol=1e-6)
    peer = (wrap(peer) if wrap else peer).fit(X, y)
    assert result["classes"] == peer.classes_.tolist() and result["status"] == "optimal"
    assert result["train_errors"] == (peer.predict(X) != y).sum()
    assert result["test_errors"] == (peer.predict(Z) != y[::2]).sum()
    assert result.keys() == fit("0,0\n1,1", "--json").json.keys()


def test_the_summary_has_each_classifier_and_the_confusion_matrix(fit, iris):
    rows = [line.split() for line in fit(as_csv(*iris), "--C 1").out.splitlines()]
    assert ["Maybe", "49", "1", "0"] in rows and ["Maybe", "no", "23"] in [r[:3] for r in rows]


def test_what_has_no_solution_says_so(fit, iris):
    assert "Maybe against no" in fit(as_csv(*iris), "--hard").out
    assert (
        fit(as_csv(iris[0][:, :2], iris[1]), "--model pla --json").json["status"] == "not_separable"
    )


def test_a_class_of_one_row_is_pointed_out(fit):
    assert "may be a slip: line 4" in fit("0,no\n1,no\n2,no\n7,yse\n8,yes\n9,yes\n").out


def test_a_class_that_gaps_take_away_is_named(fit):
    out = fit("x,label\n0,a\n1,a\n?,b\n8,c\n9,c\n").out
    assert "no row of “b”" in out and "Training errors  0 of 4" in out


def test_the_multiclass_perceptron(fit):
    result = fit("1,0,a\n0,1,b\n-1,-1,c\n", "--model pla --json").json
    assert (result["status"], result["updates"], result["train_errors"]) == ("converged", 3, 0)
    assert [each["w"] for each in result["classifiers"]] == [[2, 0], [-1, 1], [-1, -1]]


def test_nominal_attributes_in_their_declared_order(fit):
    result = fit(WEATHER, "--hard --json").json
    assert result["d"] == 4 and result["w"] == pytest.approx([1, -1, 0, 0])
    assert "sky = sun, sky = rain, wind = calm" in fit(WEATHER).out


def test_declared_values_are_taken_as_they_stand(fit):
    text = "@relation r\n@attribute a {NA,b,B,3}\n@attribute c {x,y}\n@data\n"
    text += "NA,x\nb,y\nB,x\n?,y\nb,y\n"
    result = fit(text, "--hard --json").json
    assert (result["n"], np.sign(result["w"]).tolist()) == (4, [-1, 1, -1, 0])


def test_names_are_never_guessed_to_be_features(fit):
    animals = [f"animal{k}" for k in range(12)]
    head = f"@relation zoo\n@attribute animal {{{','.join(animals)}}}\n@attribute fur {{no,yes}}\n"
    rows = "".join(f"{a},{'yes' if k % 2 else 'no'},{k % 2}\n" for k, a in enumerate(animals))
    text = f"{head}@attribute type {{0,1}}\n@data\n{rows}"
    assert "Names or identifiers, so not among the features: “animal”" in fit(text).out
    assert fit(text, "--json").json["d"] == 2
    assert fit(text, "--features animal --json").json["d"] == 12
    assert fit("a,b,label\n1,red,x\n2,blue,y\n3,red,y\n", "--json").json["d"] == 1


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("title", ["", "Tennis\n\n"])
def test_words_that_are_named_get_the_same_columns_in_the_test_file(fit, separator, title):
    text = (
        "sky,wind,play\nsun,calm,yes\nSun,strong,yes\nrain,calm,no\nrain,strong,no\nsun,calm,yes\n"
    )
    Path("test.csv").write_text("play,wind,sky\nno,calm,RAIN\nyes,gale,sun\nno,calm,sun\n")
    text = title + text.replace(",", separator)
    result = fit(text, "--features sky,wind --hard --test test.csv --json")
    assert result.json["w"] == pytest.approx([-1, 1, 0, 0]) and result.json["test_errors"] == 1
    assert "new value of “wind”" in result.err
    assert "--features" in fit(text).err


def test_words_that_are_named_are_not_taken_for_the_label(fit):
    result = fit("won,x,sky\n1,3,sun\n0,1,sun\n1,4,rain\n0,2,rain\n", "--features x,sky")
    assert "The label is “won”" in result.out


def test_a_table_of_genes(fit):
    stream = np.random.default_rng(0)
    y = np.arange(63) % 4
    X = (stream.normal(size=(63, 2308)) + stream.normal(size=(4, 2308))[y] / 3).round(3)
    result = fit(as_csv(X, y), "--C 10 --json").json
    peer = SVC(C=10, kernel="linear", tol=1e-6).fit(X, y)
    assert (result["d"], result["status"]) == (2308, "optimal")
    assert np.array([each["w"] for each in result["classifiers"]]) == pytest.approx(
        peer.coef_, abs=1e-5
    )


def test_too_many_cells_are_refused(fit):
    assert "20,000,000 cells" in fit("1 1:1 5000:1\n0 2:1 3:1\n" * 2100).err
    text = "".join(f"w{k % 4500},{k},{k % 2}\n" for k in range(5000))
    assert "limit is 20,000,000" in fit(text, "--features 1 --label 3").err


def test_lists_with_folds(fit):
    X, y = load_wine(return_X_y=True)
    X = X[:, :3]
    result = fit(as_csv(X, y), "--kernel rbf --C 10,1/2 --gamma 0.1,2 --folds 4 --json").json
    for row in result["validation"]:
        called = cross_val_predict(SVC(C=row["C"], gamma=row["gamma"], tol=1e-6), X, y, cv=4)
        assert row["errors"] == (called != y).sum()
    best = min(result["validation"], key=lambda row: (row["errors"], row["C"], row["gamma"]))
    assert result["chosen"] == best and result["validation_errors"] == best["errors"]
    peer = SVC(C=best["C"], gamma=best["gamma"], tol=1e-6).fit(X, y)
    assert result["train_errors"] == (peer.predict(X) != y).sum()


def test_xval_and_yval_choose(run, tmp_path):
    stream = np.random.default_rng(1)
    X, Z = stream.normal(size=(2, 80, 2))
    y, z = (np.hypot(*each.T) > 1 for each in (X, Z))
    scipy.io.savemat(path := tmp_path / "a.mat", {"X": X, "y": y, "Xval": Z, "yval": z})
    (tmp_path / "z.csv").write_text(as_csv(Z, z * 1))
    errors = [(SVC(C=C, gamma=1, tol=1e-6).fit(X, y).predict(Z) != z).sum() for C in (0.01, 10)]
    for more in ([], ["--validation", path], ["--validation", tmp_path / "z.csv"]):
        result = run("fit", path, "--kernel", "rbf", "--C", "0.01,10", "--json", *more).json
        assert [row["errors"] for row in result["validation"]] == errors
    assert "“Xval” and “yval” choose" in run("fit", path).out


def test_the_summary_has_the_table_the_choice_and_the_rule(fit):
    out = fit("0,a\n1,a\n8,b\n9,b\n", "--lambda 0.01,0.1 --folds 4 --notation theta").out
    assert "leaving one out" in out and "Model            SVM, λ = 0.1," in out
    assert "The choice is λ = 0.1. 2 settings tie. A tie goes to the largest λ." in out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--C 1,5", "--folds K or --validation"),
        ("--C 1,0 --folds 2", "--C must be greater than 0"),
        ("--folds 1", "at least 2"),
        ("--folds 7", "6 points"),
        ("--hard --folds 2", "soft margin"),
        ("--model pla --folds 2", "--model svm"),
        ("--model pla --rate 2", "for two classes"),
        ("--model pocket", "--positive"),
        ("--multiclass ovr --positive a", "leave out --positive"),
    ],
)
def test_flags_that_are_refused(fit, flags, cause):
    result = fit("0,a\n1,a\n4,b\n5,b\n8,c\n9,c\n", flags)
    assert result.code == 2 and cause in result.err
