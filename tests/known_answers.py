"""Inputs with known answers: the points or the file, the flags, and the JSON to expect."""

import pytest


def check(result, expected):
    for key, value in expected.items():
        exact = value is None or isinstance(value, str)
        assert result[key] == (value if exact else pytest.approx(value, rel=1e-5, abs=1e-5)), key


POINT_CASES = {
    "three points, perceptron": (
        [[3, 3, 1], [4, 3, 1], [1, 1, -1]],
        "--model pla",
        {
            "status": "converged",
            "updates": 7,
            "w": [1, 1],
            "b": 3,
            "radius": 5.0990195,
            "rho": 0.4714045,
            "bound": 117,
        },
    ),
    "three points, hard margin": (
        [[3, 3, 1], [4, 3, 1], [1, 1, -1]],
        "--hard",
        {"status": "optimal", "w": [0.5, 0.5], "b": 2, "support_vectors": 2},
    ),
    "labels 0 and 1": ([[1, 1, 0], [3, 3, 1]], "--model pla", {"updates": 7, "w": [1, 1], "b": 3}),
    "slow is not inseparable": (
        [[10, 0, -1], [11, 0, 1]],
        "--model pla",
        {"status": "converged", "updates": 445, "bound": 54290},
    ),
    "XOR has no bound": (
        [[0, 0, 1], [1, 1, 1], [0, 1, -1], [1, 0, -1]],
        "--model pla",
        {"status": "not_separable", "bound": None},
    ),
    "XOR has no hard margin": (
        [[0, 0, 1], [1, 1, 1], [0, 1, -1], [1, 0, -1]],
        "--hard",
        {"status": "not_separable"},
    ),
    "XOR with a kernel": (
        [[0, 0, 1], [1, 1, 1], [0, 1, -1], [1, 0, -1]],
        "--hard --kernel rbf --gamma 1",
        {"status": "optimal", "train_errors": 0, "support_vectors": 4},
    ),
    "four points, hard margin": (
        [[0, 0, -1], [2, 2, -1], [2, 0, 1], [3, 0, 1]],
        "--hard",
        {"w": [1, -1], "b": 1},
    ),
    "on the margin with c = 0": (
        [[0, 0, 1], [1, 0, 1], [0, 1, -1]],
        "--hard",
        {"w": [0, -2], "b": -1, "support_vectors": 2},
    ),
    "vertical boundary": (
        [[0, 0, -1], [0, 1, -1], [2, 0, 1], [2, 1, 1]],
        "--C 100",
        {"w": [1, 0], "b": 1},
    ),
    "huge C on overlapping classes": (
        [[0, 0, -1], [2, 0, -1], [1, 0, 1], [3, 0, 1]],
        "--C 1e6",
        {"status": "optimal", "w": [0.6666667, 0], "b": 1, "train_errors": 2},
    ),
    "far from the origin": (
        [
            [10000.0, 10000.0, -1],
            [10000.0, 10001.0, -1],
            [10001.0, 10000.25, 1],
            [10001.0, 10001.25, 1],
        ],
        "--C 1000",
        {"w": [2, 0], "b": 20001, "train_errors": 0},
    ),
    "no free support vector": (
        [[0, 0, -1], [1, 0, -1], [3, 0, 1], [6, 0, 1]],
        "--lambda 12.5",
        {"w": [0.08, 0], "objective": 0.92, "b": 0.24},
    ),
    "one spot, both labels": (
        [[-2, 0, -1], [0, 0, -1], [0, 0, 1], [2, 0, 1]],
        "--C 1",
        {"w": [0.5, 0], "b": 0, "objective": 0.53125},
    ),
    "w = 0": (
        [[1, 0, -1], [-1, 0, -1], [0, 1, -1], [0, -1, -1], [0, 0, 1]],
        "--C 1",
        {"w": [0, 0], "b": 1, "objective": 0.4},
    ),
    "kernel that is not PSD": (
        [[1, 0, -1], [2, 0, 1]],
        "--kernel sigmoid --gamma 1 --coef0 0 --C 1",
        {"status": "not_psd", "gap": None},
    ),
}
THREE = "3,3,1\n4,3,1\n1,1,-1\n"
ARFF = "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute class {no,yes}\n@data\n"
# The textbook's three points, saved in many ways: the text, its encoding, the flags and n.
TEXT_CASES = {
    "Western header, numbers below": (
        "Größe;Länge;Klasse\n" + THREE.replace(",", ";") * 200,
        "cp1252",
        "--features Größe,Länge",
        600,
    ),
    "units in a Western header": (
        "size µm,temp °C,class\n" + THREE,
        "cp1252",
        '--features "size µm,temp °C"',
        3,
    ),
    "a named encoding": (
        "长度,宽度,类别\n" + THREE * 200,
        "gbk",
        "--encoding gbk --features 长度,宽度",
        600,
    ),
} | {
    name: (text, "utf-8", "", 3)
    for name, text in {
        "fractions are numbers": "x1,x2,y\n6/2,3,1\n8/2,3,1\n1,1,-1\n",
        "points as a homework prints them": "(3, 3, +)\n(4, 3, +)\n(1, 1, -)\n",
        "+ve and -ve": "x1,x2,y\n3,3,+ve\n4,3,+ve\n1,1,-ve\n",
        "line breaks in a quoted cell": (
            'where,x1,x2,y\n"Hall 2\n14, Mill Lane\nYork",3,3,1\nLab,4,3,1\nYard,1,1,-1\n'
        ),
        "a date column is no feature": (
            "Datum;x1;x2;Klasse\n10.01.2024;3;3;1\n11.01.2024;4;3;1\n12.01.2024;1;1;-1\n"
        ),
        "ARFF, trailing commas": ARFF + "3,3,yes,\n4,3,yes,\n1,1,no,\n",
        "ARFF, tabs and a trailing comment": ARFF + "3\t3\tyes % first\n4\t3\tyes\n1\t1\tno\n",
        "ARFF, a range after the type": (
            ARFF.replace("a numeric", "a integer [0,9]") + "3,3,yes\n4,3,yes\n1,1,no\n"
        ),
    }.items()
}
REFUSED_CASES = {
    "a short last row after names": (
        "name,h,m,group\nP1,3,3,dog\nP2,4,3,dog\nP3,1,1,cat\nP4,0,1,cat\nP5,2,cat\n",
        "line 6",
    ),
    "LIBSVM, several labels": ("1,2 1:3 2:3\n1,2 1:4 2:3\n3 1:1 2:1\n", "several labels"),
    "gaps would cost most rows": (
        "x1,x2,rare,y\n3,3,1,1\n4,3,?,1\n5,3,?,1\n1,1,2,-1\n0,1,?,-1\n1,0,?,-1\n0,0,?,-1\n",
        "“rare”",
    ),
}
FILE_CASES = {
    "Foundations homework, cyclic": (
        "hw1_15_train.dat",
        "--model pla",
        {
            "n": 400,
            "d": 4,
            "updates": 45,
            "w": [3.0841436, -1.583081, 2.391305, 4.5287635],
            "b": 3,
            "bound": 952.0025,
        },
    ),
    "Foundations homework, first mistake": (
        "hw1_15_train.dat",
        "--model pla --order first",
        {"updates": 60},
    ),
    "Foundations homework, sign(0) = +1": (
        "hw1_15_train.dat",
        "--model pla --sign0 positive",
        {"updates": 41},
    ),
    "Foundations homework, noisy": (
        "hw1_18_train.dat",
        "--model pla",
        {"n": 500, "status": "not_separable"},
    ),
    "digits, 0 against the rest": (
        "features.train",
        "--label 1 --positive 0 --kernel polynomial --gamma 1 --coef0 1 --degree 2 --C 0.01",
        {"n": 7291, "train_errors": 772, "objective": 0.27399289},
    ),
    "digits, 1 against 5": (
        "features.train",
        "--label 1 --positive 1 --negative 5 "
        "--kernel polynomial --gamma 1 --coef0 1 --degree 5 --C 1 --test features.test",
        {"n": 1561, "train_errors": 5, "test_errors": 9, "objective": 0.00944275},
    ),
    "LIBSVM sample": (
        "heart_scale",
        "--kernel rbf --gamma 0.07692307692 --C 1",
        {
            "n": 270,
            "d": 13,
            "support_vectors": 132,
            "train_errors": 36,
            "b": 0.4245077,
            "objective": 0.3736196,
        },
    ),
    "Machine Learning in Action": (
        "testSet.txt",
        "--C 0.6",
        {"n": 100, "w": [0.8143963, -0.2724995], "b": 3.8378501, "support_vectors": 3},
    ),
    "MATLAB file": (
        "ex6data1.mat",
        "--C 1",
        {"n": 51, "w": [1.4066728, 2.1332024], "b": 10.3450025, "train_errors": 1},
    ),
    "penguins, with gaps": (
        "penguins.csv",
        "--label species --positive Gentoo --negative Adelie "
        "--features bill_depth_mm,body_mass_g --hard",
        {"n": 274, "w": [-1.1666667, 0.003], "b": -5.4333333},
    ),
    "y is a coordinate": (
        "drawdata.csv",
        "--positive a --negative b --C 1",
        {"n": 133, "w": [-0.024933, 0.0245898], "d": 2},
    ),
    "row numbers are not a feature": (
        "iris_R_write_csv.csv",
        "--positive virginica --negative versicolor --C 1",
        {
            "n": 100,
            "w": [-0.5954914, -0.975887, 2.0321507, 2.0061162],
            "objective": 0.15759872,
            "d": 4,
        },
    ),
    "Weka file": (
        "iris.arff",
        "--positive Iris-virginica --negative Iris-versicolor --C 1",
        {
            "n": 100,
            "w": [-0.5954914, -0.975887, 2.0321507, 2.0061162],
            "objective": 0.15759872,
            "d": 4,
        },
    ),
    "three classes, each pair": ("iris.arff", "--C 1", {"n": 150, "train_errors": 1}),
    "three classes, each against the rest": (
        "iris.arff",
        "--C 1 --multiclass ovr",
        {"train_errors": 6},
    ),
    "leave one out": ("ex6data1.mat", "--C 1 --folds 51", {"validation_errors": 1}),
    "saved by a spreadsheet": (
        "spreadsheet_export.csv",
        "--positive gut --hard",
        {"n": 3, "w": [0.5, 0.5], "b": 2},
    ),
}
