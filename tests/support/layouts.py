"""Where course websites and people put a student's file."""

from typing import NamedTuple


class Student(NamedTuple):
    first: str
    last: str
    number: int

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return f"{self.first}_{self.last}".lower()

    @property
    def sortable(self):
        return f"{self.last}{self.first}".lower()


CLASS = [Student("Red", "Fox", 1), Student("Blue", "Jay", 2), Student("Grey", "Seal", 3)]
# For each layout: the path of a student's `n`th file, and the name that the teacher knows.
LAYOUTS = {
    "Moodle": ("{s.name}_10{s.number}_assignsubmission_file/{file}", "{s.name}"),
    "Moodle, flat": ("{s.name}_10{s.number}_assignsubmission_file_{file}", "{s.name}"),
    "Canvas": ("{s.sortable}_{s.number}_{s.number}{n}_{file}", "{s.sortable}"),
    "Canvas, late": ("{s.sortable}_LATE_100{s.number}_500{s.number}{n}_{file}", "{s.sortable}"),
    "Canvas, anonymous": ("anon_aB{s.number}_500{s.number}{n}_{file}", "anon_aB{s.number}"),
    "Canvas, anonymous, late": ("LATE_anon_{s.number}Z_5{s.number}{n}_{file}", "anon_{s.number}Z"),
    "Blackboard": ("Game 1_{s.login}_attempt_2026-10-01-10-1{n}-12_{file}", "{s.login}"),
    "Brightspace": ("1{s.number}-50 - {s.name} - Oct 1{n}, 2026 1022 AM - {file}", "{s.name}"),
    "Brightspace, folders": (
        "1{s.number}-50 - {s.name} - Oct 1{n}, 2026 905 PM/{file}",
        "{s.name}",
    ),
    "nbgrader": ("submitted/{s.login}/ps1/{file}", "{s.login}"),
    "Teams": ("Submitted files/{s.name}/Play the banker/Version {n}/{file}", "{s.name}"),
    "Sakai": (
        "Game 1/{s.last}, {s.first}({s.login})/Submission attachment(s)/{file}",
        "{s.last}, {s.first}({s.login})",
    ),
    "Gradescope": (
        "assignment_123_export/submission_200{s.number}/{file}",
        "submission_200{s.number}",
    ),
    "folders": ("{s.name}/Stats homework/{file}", "{s.name}"),
    "zips": ("{s.first}.zip/probability/{file}", "{s.first}"),
    "files": ("{stem} {s.name}.{ending}", "{s.name}"),
}
BY_HAND = ("folders", "zips", "files")


def path_in(layout, student, file, n=1):
    stem, ending = file.split(".", 1)
    return LAYOUTS[layout][0].format(s=student, file=file, n=n, stem=stem, ending=ending)


def name_in(layout, student):
    return LAYOUTS[layout][1].format(s=student)
