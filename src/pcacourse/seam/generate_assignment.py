"""`nbgrader generate_assignment`, and the formgrader's Generate button."""

from nbgrader import converters

from pcacourse.course.errors import plain_errors


class GenerateAssignment(converters.GenerateAssignment):
    def start(self) -> None:
        # Imported here, because every nbgrader command loads this module.
        from pcacourse.course.paths import Course
        from pcacourse.release.build import undeclared_files, write_release

        with plain_errors(self.log):
            course = Course(self.coursedir, self.config)
            with course.lock():
                for assignment in course.assignments(self.coursedir.assignment_id):
                    write_release(assignment, force=self.force, record=not self.no_database)
                    self.set_permissions(assignment.name, ".")
                    self.log.info("Released %s", assignment.release)
                    for name in undeclared_files(assignment):
                        self.log.warning("Left out %s: course.toml does not declare it", name)
