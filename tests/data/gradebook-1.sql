-- Two synthetic submissions, graded by version 1.0.0. The table source_cell is emptied for size.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	duedate DATETIME, 
	course_id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name), 
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('3ff334bc962b45598a370628147c53c0','pca_assignment',NULL,'pca');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('b096d782ba004f35a402a0e2cb971cab','task1','6be794a822dc4d408fcf6819c4ce1611','SolutionCell');
INSERT INTO "base_cell" VALUES('d9a535796804491a9beab69c3980ad58','task1_method','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('41e88641d0334303975dbaaa905d2097','task1_answer','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('0f9a200607c249438446cd3cc7007377','task2','6be794a822dc4d408fcf6819c4ce1611','SolutionCell');
INSERT INTO "base_cell" VALUES('53519cda5fe0475ba909f07f6ac386cf','task2_method','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('98e2b06c8cce470d9961404a7b250e2c','task2_answer','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('6dcadd6028af4f139aefd513cc120a07','task3','6be794a822dc4d408fcf6819c4ce1611','SolutionCell');
INSERT INTO "base_cell" VALUES('67907cf67a8f404189ce4af2a4b55ca2','task3_method','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('1fd6aec30b6b41d8a64cdc07fed7b3a2','task3_answer','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('52fead6e442f4ac3b9d44dfc6e2eb9f8','task4','6be794a822dc4d408fcf6819c4ce1611','SolutionCell');
INSERT INTO "base_cell" VALUES('1ba5054b56724a948c0fdf64278eea5c','task4_method','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('7864e6513e65407fa6417b25f4d27d8f','task4_answer','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('41756c8d09b3496d90aaa7f9ebaf640e','question1','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('c8b42a9d6a884b45b47bd6f1a573fe2b','question1','6be794a822dc4d408fcf6819c4ce1611','SolutionCell');
INSERT INTO "base_cell" VALUES('809138aafaec41ff8fcd58737b311757','question2','6be794a822dc4d408fcf6819c4ce1611','GradeCell');
INSERT INTO "base_cell" VALUES('308081b0c2374e01a1dd00f3d69869a8','question2','6be794a822dc4d408fcf6819c4ce1611','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_comment TEXT, 
	manual_comment TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "comment" VALUES('1254fa37465b41f29f0d4d12cf7ef91c','fb6cbec965444fec8a64430bbf422df8','b096d782ba004f35a402a0e2cb971cab',NULL,NULL);
INSERT INTO "comment" VALUES('9aed7d4196ac41d2b83ff30056c9ee6f','fb6cbec965444fec8a64430bbf422df8','0f9a200607c249438446cd3cc7007377',NULL,NULL);
INSERT INTO "comment" VALUES('b88a81c10ac74398b63b69ced0db1ade','fb6cbec965444fec8a64430bbf422df8','6dcadd6028af4f139aefd513cc120a07',NULL,NULL);
INSERT INTO "comment" VALUES('4df4dcf656354ccc9c9e651cccd442ab','fb6cbec965444fec8a64430bbf422df8','52fead6e442f4ac3b9d44dfc6e2eb9f8',NULL,NULL);
INSERT INTO "comment" VALUES('d2499a96646845a99911dd137f2b5678','fb6cbec965444fec8a64430bbf422df8','c8b42a9d6a884b45b47bd6f1a573fe2b',NULL,'Верно, но не сказано, почему так выходит.');
INSERT INTO "comment" VALUES('1f66af7aa4934f5fb937c5dcb5e29462','fb6cbec965444fec8a64430bbf422df8','308081b0c2374e01a1dd00f3d69869a8',NULL,NULL);
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('pca');
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_score FLOAT, 
	manual_score FLOAT, 
	extra_credit FLOAT, 
	needs_manual_grade BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "grade" VALUES('57e3666debd840608037de311fd42990','fb6cbec965444fec8a64430bbf422df8','d9a535796804491a9beab69c3980ad58',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('71a52d1f1a954bd48e9a3e7413e10dc7','fb6cbec965444fec8a64430bbf422df8','41e88641d0334303975dbaaa905d2097',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('bd55f989d0214ba7b9fe6103c065bff9','fb6cbec965444fec8a64430bbf422df8','53519cda5fe0475ba909f07f6ac386cf',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f3197005f23248e5a0b58121b25aa9a5','fb6cbec965444fec8a64430bbf422df8','98e2b06c8cce470d9961404a7b250e2c',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('2dd832ac381d4197a7de81797605f4f0','fb6cbec965444fec8a64430bbf422df8','67907cf67a8f404189ce4af2a4b55ca2',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('1a33b1a3979441308571b1de3720a650','fb6cbec965444fec8a64430bbf422df8','1fd6aec30b6b41d8a64cdc07fed7b3a2',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('51cb20f275b94310bb7ffa73dfd36a16','fb6cbec965444fec8a64430bbf422df8','1ba5054b56724a948c0fdf64278eea5c',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('2d192355660c44d88416c131bdd6b26c','fb6cbec965444fec8a64430bbf422df8','7864e6513e65407fa6417b25f4d27d8f',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('3ba43069dc9e47fca80d1819b29bb604','fb6cbec965444fec8a64430bbf422df8','41756c8d09b3496d90aaa7f9ebaf640e',NULL,1.5,NULL,0);
INSERT INTO "grade" VALUES('81a264e26c894dc78c5ea031aa92902f','fb6cbec965444fec8a64430bbf422df8','809138aafaec41ff8fcd58737b311757',NULL,NULL,NULL,1);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('d9a535796804491a9beab69c3980ad58',2.0,'code');
INSERT INTO "grade_cells" VALUES('41e88641d0334303975dbaaa905d2097',2.0,'code');
INSERT INTO "grade_cells" VALUES('53519cda5fe0475ba909f07f6ac386cf',2.0,'code');
INSERT INTO "grade_cells" VALUES('98e2b06c8cce470d9961404a7b250e2c',2.0,'code');
INSERT INTO "grade_cells" VALUES('67907cf67a8f404189ce4af2a4b55ca2',2.0,'code');
INSERT INTO "grade_cells" VALUES('1fd6aec30b6b41d8a64cdc07fed7b3a2',2.0,'code');
INSERT INTO "grade_cells" VALUES('1ba5054b56724a948c0fdf64278eea5c',2.0,'code');
INSERT INTO "grade_cells" VALUES('7864e6513e65407fa6417b25f4d27d8f',2.0,'code');
INSERT INTO "grade_cells" VALUES('41756c8d09b3496d90aaa7f9ebaf640e',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('809138aafaec41ff8fcd58737b311757',2.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('6be794a822dc4d408fcf6819c4ce1611','assignment','3ff334bc962b45598a370628147c53c0','{"display_name": "Python 3", "language": "python", "name": "python3"}');
CREATE TABLE pca_outcome (
	assignment VARCHAR(128) NOT NULL, 
	student VARCHAR(128) NOT NULL, 
	outcome TEXT NOT NULL, 
	PRIMARY KEY (assignment, student)
);
INSERT INTO "pca_outcome" VALUES('pca_assignment','sample-held','{"format":1,"fingerprint":{"work":"c2fb8a085b8eaa40ca2f318a1caa88f4","tests":"ba89188b68931e833c645c722ba4d23d","grader":"79fa644aa470ddd2abc092ea609f2e86"},"held":{"kind":"unreadable","text":{"en":"assignment.ipynb is empty.","uk":"Файл assignment.ipynb порожній.","ru":"Файл assignment.ipynb пуст."},"for_student":true},"notes":[],"cells":[]}');
INSERT INTO "pca_outcome" VALUES('pca_assignment','sample-mistakes','{"format":1,"fingerprint":{"work":"22a65a70db4ab4864c24239882f96a44","tests":"ba89188b68931e833c645c722ba4d23d","grader":"79fa644aa470ddd2abc092ea609f2e86"},"held":null,"notes":[{"kind":"restored","text":{"en":"Deleted cells were restored: task2_answer.","uk":"Відновлено видалені комірки: task2_answer.","ru":"Восстановлены удалённые ячейки: task2_answer."},"for_student":true}],"cells":[{"notebook":"assignment","cell":"task1_method","title":{"en":"Task 1, function","uk":"Задача 1, функція","ru":"Задача 1, функция"},"score":0.0,"verdict":{"state":"mistake","message":{"en":"The rows are split into five folds, which is the default, and the task asks for three. Look at the argument `cv`.","uk":"Рядки поділено на п’ять блоків, як за замовчуванням, а в умові їх три. Перевір аргумент `cv`.","ru":"Строки разбиты на пять блоков, как по умолчанию, а в условии их три. Проверьте аргумент `cv`."},"mistake":"five_folds","error":null},"answer":"3115857ccae4ee75f30c0bab45d311f2","detail":""},{"notebook":"assignment","cell":"task1_answer","title":{"en":"Task 1, answer","uk":"Задача 1, відповідь","ru":"Задача 1, ответ"},"score":2.0,"verdict":{"state":"right","message":{"en":"Right.","uk":"Правильно.","ru":"Верно."},"mistake":null,"error":null},"answer":"3115857ccae4ee75f30c0bab45d311f2","detail":""},{"notebook":"assignment","cell":"task2_method","title":{"en":"Task 2, function","uk":"Задача 2, функція","ru":"Задача 2, функция"},"score":2.0,"verdict":{"state":"right","message":{"en":"Right.","uk":"Правильно.","ru":"Верно."},"mistake":null,"error":null},"answer":"fd436e895d8a16ae0791a478216bc4a8","detail":""},{"notebook":"assignment","cell":"task2_answer","title":{"en":"Task 2, answer","uk":"Задача 2, відповідь","ru":"Задача 2, ответ"},"score":2.0,"verdict":{"state":"right","message":{"en":"Right.","uk":"Правильно.","ru":"Верно."},"mistake":null,"error":null},"answer":"fd436e895d8a16ae0791a478216bc4a8","detail":""},{"notebook":"assignment","cell":"task3_method","title":{"en":"Task 3, function","uk":"Задача 3, функція","ru":"Задача 3, функция"},"score":0.0,"verdict":{"state":"mistake","message":{"en":"The correlations are compared with their signs. A component''s sign is arbitrary, and −0.9 is a stronger link than 0.3: compare absolute values.","uk":"Код порівнює кореляції з урахуванням знака. Знак компоненти довільний, а −0.9 — тісніший зв’язок, ніж 0.3: порівнюй модулі.","ru":"Корреляции сравниваются с учётом знака. Но знак компоненты произволен, и при −0,9 связь теснее, чем при 0,3: сравнивайте модули."},"mistake":"signed_correlations","error":null},"answer":"917697ba47e36773b5809a9a7584c655","detail":""},{"notebook":"assignment","cell":"task3_answer","title":{"en":"Task 3, answer","uk":"Задача 3, відповідь","ru":"Задача 3, ответ"},"score":2.0,"verdict":{"state":"right","message":{"en":"Right.","uk":"Правильно.","ru":"Верно."},"mistake":null,"error":null},"answer":"917697ba47e36773b5809a9a7584c655","detail":""},{"notebook":"assignment","cell":"task4_method","title":{"en":"Task 4, function","uk":"Задача 4, функція","ru":"Задача 4, функция"},"score":2.0,"verdict":{"state":"right","message":{"en":"Right.","uk":"Правильно.","ru":"Верно."},"mistake":null,"error":null},"answer":"5dfd38ad84273787648fd32cf4dcc832","detail":""},{"notebook":"assignment","cell":"task4_answer","title":{"en":"Task 4, answer","uk":"Задача 4, відповідь","ru":"Задача 4, ответ"},"score":2.0,"verdict":{"state":"right","message":{"en":"Right.","uk":"Правильно.","ru":"Верно."},"mistake":null,"error":null},"answer":"5dfd38ad84273787648fd32cf4dcc832","detail":""},{"notebook":"assignment","cell":"question1","title":{"en":"question1","uk":"Вопрос 1","ru":"Вопрос 1"},"score":null,"verdict":null,"answer":"2fbdcebcd00f399b054c4e896508566c","detail":""},{"notebook":"assignment","cell":"question2","title":{"en":"question2","uk":"Вопрос 2","ru":"Вопрос 2"},"score":null,"verdict":null,"answer":"44359c96a63752f05242f8cccee4f72b","detail":""}]}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('b096d782ba004f35a402a0e2cb971cab');
INSERT INTO "solution_cells" VALUES('0f9a200607c249438446cd3cc7007377');
INSERT INTO "solution_cells" VALUES('6dcadd6028af4f139aefd513cc120a07');
INSERT INTO "solution_cells" VALUES('52fead6e442f4ac3b9d44dfc6e2eb9f8');
INSERT INTO "solution_cells" VALUES('c8b42a9d6a884b45b47bd6f1a573fe2b');
INSERT INTO "solution_cells" VALUES('308081b0c2374e01a1dd00f3d69869a8');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	locked BOOLEAN NOT NULL, 
	source TEXT, 
	checksum VARCHAR(128), 
	notebook_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('sample-held',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('sample-mistakes',NULL,NULL,NULL,NULL);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	student_id VARCHAR(128), 
	timestamp DATETIME, 
	extension DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id), 
	FOREIGN KEY(student_id) REFERENCES student (id)
);
INSERT INTO "submitted_assignment" VALUES('c6c91508155a4fd8ba3a84387172ada8','3ff334bc962b45598a370628147c53c0','sample-mistakes',NULL,NULL);
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	notebook_id VARCHAR(32), 
	flagged BOOLEAN, 
	late_submission_penalty FLOAT, 
	PRIMARY KEY (id), 
	UNIQUE (notebook_id, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "submitted_notebook" VALUES('fb6cbec965444fec8a64430bbf422df8','c6c91508155a4fd8ba3a84387172ada8','6be794a822dc4d408fcf6819c4ce1611',0,NULL);
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
CREATE INDEX pca_grade_notebook_id ON grade (notebook_id);
CREATE INDEX pca_comment_notebook_id ON comment (notebook_id);
CREATE INDEX pca_submitted_notebook_assignment_id ON submitted_notebook (assignment_id);
CREATE INDEX pca_submitted_assignment_student_id ON submitted_assignment (student_id);
COMMIT;
