"""The assignment's concept questions, in the order in which the notebook asks them."""

from pcalab.questions import Option, Question
from pcalab.text import Text

QUESTIONS = [
    Question(
        "regression_line",
        Text(
            "Is the first principal axis the same line as the least-squares regression of the "
            "second feature on the first?",
            "Чи збігається перша головна вісь із прямою регресії другої ознаки на першу, "
            "побудованою методом найменших квадратів?",
            "Совпадает ли первая главная ось с прямой регрессии второго признака на первый, "
            "построенной методом наименьших квадратов?",
        ),
        [
            Option(
                Text(
                    "Yes: both minimise the sum of squared errors",
                    "Так: обидві дають найменшу суму квадратів похибок",
                    "Да: обе дают наименьшую сумму квадратов ошибок",
                ),
                Text(
                    "The errors differ. Regression measures them vertically, while the "
                    "segments in the figure are perpendicular to the axis.",
                    "Похибки в них різні. Регресія вимірює їх по вертикалі, а відрізки на "
                    "рисунку перпендикулярні до осі.",
                    "Ошибки у них разные. Регрессия измеряет их по вертикали, а отрезки на "
                    "рисунке перпендикулярны оси.",
                ),
            ),
            Option(
                Text(
                    "No: they measure the distance to the line differently",
                    "Ні: вони по-різному вимірюють відстань до прямої",
                    "Нет: они по-разному измеряют расстояние до прямой",
                ),
                Text(
                    "Regression predicts the second feature and counts only the error in it. "
                    "PCA treats the features alike and measures along the perpendicular, so "
                    "in this cloud its axis is the steeper of the two.",
                    "Регресія прогнозує другу ознаку і враховує похибку лише в ній. Для PCA "
                    "ознаки рівноправні, і відстань вимірюють уздовж перпендикуляра, тому в цій "
                    "хмарі головна вісь іде крутіше.",
                    "Регрессия предсказывает второй признак и учитывает ошибку только в нём. "
                    "Для PCA признаки равноправны, и расстояние измеряется по перпендикуляру, "
                    "поэтому в этом облаке главная ось идёт круче.",
                ),
                right=True,
            ),
            Option(
                Text(
                    "No: PCA looks for the largest variance, and errors have nothing to do with it",
                    "Ні: PCA шукає найбільшу дисперсію, а похибки тут ні до чого",
                    "Нет: PCA ищет наибольшую дисперсию, а ошибки тут ни при чём",
                ),
                Text(
                    "The lines do differ, but not for that reason. The variance and the error "
                    "add up to a constant, so the axis with the largest variance also has the "
                    "smallest error.",
                    "Прямі справді різні, але не через це. Сума дисперсії та похибки стала, "
                    "тож вісь із найбільшою дисперсією водночас дає й найменшу похибку.",
                    "Прямые действительно разные, но не поэтому. Сумма дисперсии и ошибки "
                    "постоянна, так что ось с наибольшей дисперсией заодно даёт и наименьшую "
                    "ошибку.",
                ),
            ),
        ],
    ),
    Question(
        "opposite_signs",
        Text(
            "On the same table, one program gave w₁ = (0.8, 0.6) and another w₁ = (−0.8, −0.6). "
            "What can you conclude?",
            "На тій самій таблиці одна програма дала w₁ = (0,8; 0,6), а друга — w₁ = (−0,8; "
            "−0,6). Що з цього випливає?",
            "На одной и той же таблице одна программа выдала w₁ = (0,8; 0,6), а другая — w₁ = "
            "(−0,8; −0,6). Что из этого следует?",
        ),
        [
            Option(
                Text(
                    "The second one is wrong",
                    "Друга програма помилилася",
                    "Вторая программа ошиблась",
                ),
                Text(
                    "If Cw = λw, then C(−w) = λ(−w) too. Both are unit eigenvectors with the "
                    "same variance.",
                    "Якщо Cw = λw, то й C(−w) = λ(−w). Обидва вектори власні й одиничні, а "
                    "дисперсія вздовж них однакова.",
                    "Если Cw = λw, то и C(−w) = λ(−w). Оба вектора собственные и единичные, а "
                    "дисперсия вдоль них одинакова.",
                ),
            ),
            Option(
                Text(
                    "Both are right, and their scores will be equal",
                    "Обидві мають рацію, і проєкції в них збігатимуться",
                    "Обе правы, и проекции у них совпадут",
                ),
                Text(
                    "Both are right, but the scores change sign along with the axis: the "
                    "object with the largest PC1 in one program has the smallest in the "
                    "other.",
                    "Обидві мають рацію, але разом із віссю змінюють знак і проєкції: об’єкт "
                    "із найбільшою PC1 в одній програмі матиме найменшу в другій.",
                    "Обе правы, но вместе с осью меняют знак и проекции: объект с наибольшей "
                    "PC1 в одной программе получит наименьшую в другой.",
                ),
            ),
            Option(
                Text(
                    "Both are right, and their scores will differ in sign",
                    "Обидві мають рацію, а проєкції відрізнятимуться знаком",
                    "Обе правы, а проекции будут отличаться знаком",
                ),
                Text(
                    "The sign of an axis is arbitrary: w and −w lie on one line. So no "
                    "conclusion should depend on it.",
                    "Знак осі довільний: w і −w лежать на одній прямій. Тому висновки не "
                    "повинні від нього залежати.",
                    "Знак оси произволен: w и −w лежат на одной прямой. Поэтому выводы не "
                    "должны от него зависеть.",
                ),
                right=True,
            ),
        ],
    ),
    Question(
        "singular_values",
        Text(
            "A centred table with two features has singular values 20 and 10. What share of "
            "the variance does PC1 explain?",
            "Сингулярні числа центрованої таблиці з двома ознаками дорівнюють 20 і 10. Яку "
            "частку дисперсії пояснює PC1?",
            "Сингулярные числа центрированной таблицы с двумя признаками равны 20 и 10. Какую "
            "долю дисперсии объясняет PC1?",
        ),
        [
            Option(
                Text("80%", "80%", "80%"),
                Text(
                    "Variances are proportional to the squares of the singular values: 400 / "
                    "(400 + 100).",
                    "Дисперсії пропорційні квадратам сингулярних чисел: 400 / (400 + 100).",
                    "Дисперсии пропорциональны квадратам сингулярных чисел: 400 / (400 + 100).",
                ),
                right=True,
            ),
            Option(
                Text("About 67%", "Близько 67%", "Около 67%"),
                Text(
                    "That is 20 / (20 + 10). But singular values are proportional to standard "
                    "deviations, and it is the variances that add up.",
                    "Це 20 / (20 + 10). Але сингулярні числа пропорційні стандартним "
                    "відхиленням, а додавати треба дисперсії.",
                    "Это 20 / (20 + 10). Но сингулярные числа пропорциональны стандартным "
                    "отклонениям, а складывать нужно дисперсии.",
                ),
            ),
            Option(
                Text(
                    "We cannot tell without the number of objects",
                    "Без кількості об’єктів сказати не можна",
                    "Без числа объектов сказать нельзя",
                ),
                Text(
                    "The variances themselves need n. In a share, the divisor n − 1 cancels.",
                    "Для самих дисперсій n потрібне. А в частці дільник n − 1 скорочується.",
                    "Для самих дисперсий n нужно. А в доле делитель n − 1 сокращается.",
                ),
            ),
        ],
    ),
    Question(
        "features_needed",
        Text(
            "Two components explain 95% of the variance of ten features. How many features "
            "must be measured to find a new object’s PC1 and PC2?",
            "Дві компоненти пояснюють 95% дисперсії десяти ознак. Скільки ознак треба "
            "виміряти, щоб знайти PC1 і PC2 нового об’єкта?",
            "Две компоненты объясняют 95% дисперсии десяти признаков. Сколько признаков нужно "
            "измерить, чтобы найти PC1 и PC2 нового объекта?",
        ),
        [
            Option(
                Text(
                    "The two with the largest variance",
                    "Дві — ті, що мають найбільшу дисперсію",
                    "Два — те, у которых дисперсия больше всего",
                ),
                Text(
                    "PCA does not pick among the features: it builds new ones out of all of them.",
                    "PCA не вибирає з-поміж ознак, а будує нові з усіх одразу.",
                    "PCA не выбирает среди признаков, а строит новые из всех сразу.",
                ),
            ),
            Option(
                Text(
                    "As a rule, all ten",
                    "Зазвичай усі десять",
                    "Как правило, все десять",
                ),
                Text(
                    "A score is a sum of all the centred features, each times its loading. A "
                    "feature drops out only if both its loadings are zero. There is less to "
                    "store, but no less to measure.",
                    "Проєкція — це сума всіх центрованих ознак, помножених на навантаження. "
                    "Ознака випадає, лише якщо обидва її навантаження нульові. Зберігати "
                    "доведеться менше, а вимірювати — стільки ж.",
                    "Проекция — это сумма всех центрированных признаков, умноженных на "
                    "нагрузки. Признак выпадает, только если обе его нагрузки нулевые. "
                    "Хранить придётся меньше, а измерять — столько же.",
                ),
                right=True,
            ),
            Option(
                Text(
                    "Any two: the rest follow from them",
                    "Будь-які дві: решту можна з них вивести",
                    "Любые два: остальные из них выводятся",
                ),
                Text(
                    "Two features may be near copies of each other, and then they say nothing "
                    "about the second direction. Nor do the data lie exactly in a plane.",
                    "Дві ознаки можуть майже повторювати одна одну, і тоді про другий напрямок "
                    "вони нічого не скажуть. Та й дані лежать у площині лише наближено.",
                    "Два признака могут почти повторять друг друга, и тогда о втором "
                    "направлении они ничего не скажут. Да и данные лежат в плоскости не "
                    "точно.",
                ),
            ),
        ],
    ),
    Question(
        "unstable_axes",
        Text(
            "The true variances are 10, 9.8 and 1. PCA is fitted to two independent samples "
            "of 100 points. What will be nearly the same in both?",
            "Справжні дисперсії дорівнюють 10; 9,8 і 1. PCA навчили на двох незалежних "
            "вибірках по 100 точок. Що в них майже збігатиметься?",
            "Истинные дисперсии равны 10; 9,8 и 1. PCA обучили на двух независимых выборках "
            "по 100 точек. Что у них почти совпадёт?",
        ),
        [
            Option(
                Text(
                    "The first axis, since its variance is the largest",
                    "Перша вісь, бо її дисперсія найбільша",
                    "Первая ось, ведь её дисперсия самая большая",
                ),
                Text(
                    "What makes an axis stable is not a large variance, but one that is well "
                    "separated from its neighbours. In the plane of the first two axes the cloud "
                    "is almost round.",
                    "Стійкою вісь робить не велика дисперсія, а те, що вона далека від сусідніх. "
                    "У площині перших двох осей хмара майже кругла.",
                    "Устойчивой ось делает не большая дисперсия, а отрыв от соседних. В "
                    "плоскости первых двух осей облако почти круглое.",
                ),
            ),
            Option(
                Text(
                    "Nothing: 100 points are too few",
                    "Нічого: 100 точок замало",
                    "Ничего: 100 точек слишком мало",
                ),
                Text(
                    "The third variance is far from the other two, so 100 points fix its axis "
                    "to within a few degrees.",
                    "Третя дисперсія далека від двох інших, тож за 100 точками її вісь "
                    "визначається з точністю до кількох градусів.",
                    "Третья дисперсия далека от двух других, так что по 100 точкам её ось "
                    "определяется с точностью до нескольких градусов.",
                ),
            ),
            Option(
                Text(
                    "The plane of the first two axes",
                    "Площина перших двох осей",
                    "Плоскость первых двух осей",
                ),
                Text(
                    "Within that plane the axes may turn any way, but the plane itself is well "
                    "separated from the third direction. Components with close variances are "
                    "best interpreted together.",
                    "Усередині цієї площини осі можуть повернутися як завгодно, але сама вона "
                    "добре відокремлена від третього напрямку. Компоненти з близькими "
                    "дисперсіями краще тлумачити разом.",
                    "Внутри этой плоскости оси могут повернуться как угодно, но сама она "
                    "хорошо отделена от третьего направления. Компоненты с близкими "
                    "дисперсиями лучше истолковывать вместе.",
                ),
                right=True,
            ),
        ],
    ),
    Question(
        "held_out_error",
        Text(
            "We choose k by the smallest reconstruction error on new rows, which the model has "
            "not seen. There are more training rows than features. Which k wins?",
            "Вибиратимемо k за найменшою похибкою відновлення на нових рядках, яких модель не "
            "бачила. Навчальних рядків більше, ніж ознак. Яке k переможе?",
            "Будем выбирать k по наименьшей ошибке восстановления на новых строках, которых "
            "модель не видела. Обучающих строк больше, чем признаков. Какое k победит?",
        ),
        [
            Option(
                Text(
                    "The number of true factors",
                    "Кількість справжніх факторів",
                    "Число настоящих факторов",
                ),
                Text(
                    "This would be so if an extra axis could do harm. But a point is never "
                    "farther from a plane than from a line in that plane.",
                    "Так було б, якби зайва вісь могла зашкодити. Але відстань від точки до "
                    "площини не більша, ніж до прямої в цій площині.",
                    "Так было бы, если бы лишняя ось могла навредить. Но расстояние от точки "
                    "до плоскости не больше, чем до прямой в этой плоскости.",
                ),
            ),
            Option(
                Text("The largest, k = p", "Найбільше, k = p", "Самое большое, k = p"),
                Text(
                    "No added axis can increase the error, and p axes reconstruct any row "
                    "exactly, noise and all. So we need another measure of quality.",
                    "Жодна додана вісь не збільшує похибки, а p осей точно відновлюють "
                    "будь-який рядок разом із шумом. Тож потрібна інша міра якості.",
                    "Ни одна добавленная ось не увеличивает ошибку, а p осей точно "
                    "восстанавливают любую строку вместе с шумом. Значит, нужна другая мера "
                    "качества.",
                ),
                right=True,
            ),
            Option(
                Text(
                    "The smallest, as a simple model overfits least",
                    "Найменше: проста модель найменше перенавчається",
                    "Самое маленькое: простая модель меньше переобучается",
                ),
                Text(
                    "With k = 1 the error is at its largest: all that lies off the first axis "
                    "is lost.",
                    "За k = 1 похибка якраз найбільша: губиться все, що лежить поза першою віссю.",
                    "При k = 1 ошибка как раз самая большая: теряется всё, что лежит вне "
                    "первой оси.",
                ),
            ),
        ],
    ),
    Question(
        "noise_variance",
        Text(
            "The components’ variances are 9, 4, 1.2 and 0.8. What noise variance σ² does the "
            "model with d = 2 estimate?",
            "Дисперсії компонент дорівнюють 9; 4; 1,2 і 0,8. Якою буде оцінка дисперсії шуму "
            "σ² у моделі з d = 2?",
            "Дисперсии компонент равны 9; 4; 1,2 и 0,8. Какой будет оценка дисперсии шума σ² "
            "в модели с d = 2?",
        ),
        [
            Option(
                Text("2", "2", "2"),
                Text(
                    "That is the sum of the discarded variances, the noise in two directions "
                    "together. σ² is the noise in one.",
                    "Це сума відкинутих дисперсій, тобто шум у двох напрямках разом. А σ² — "
                    "шум в одному напрямку.",
                    "Это сумма отброшенных дисперсий, то есть шум в двух направлениях вместе. "
                    "А σ² — шум в одном направлении.",
                ),
            ),
            Option(
                Text("0.8", "0,8", "0,8"),
                Text(
                    "That is the estimate for d = 3. For d = 2, both discarded directions "
                    "count as noise.",
                    "Така оцінка вийшла б за d = 3. За d = 2 шумом вважають обидва відкинуті "
                    "напрямки.",
                    "Такая оценка получилась бы при d = 3. При d = 2 шумом считаются оба "
                    "отброшенных направления.",
                ),
            ),
            Option(
                Text("1", "1", "1"),
                Text(
                    "It is the mean of the discarded variances. The first two axes carry the "
                    "same noise, so the factors account for 8 and 3 of their variance.",
                    "Це середнє відкинутих дисперсій. Такий самий шум є й уздовж перших двох "
                    "осей, тож на фактори там припадає 8 і 3.",
                    "Это среднее отброшенных дисперсий. Такой же шум есть и вдоль первых двух "
                    "осей, так что на факторы там приходится 8 и 3.",
                ),
                right=True,
            ),
        ],
    ),
    Question(
        "strong_factor",
        Text(
            "Three factors plus noise give the variances 100, 20, 18, 1, 1, 1. What d does the "
            "gap rule find?",
            "Три фактори й шум дали дисперсії 100, 20, 18, 1, 1, 1. Яке d знайде правило розриву?",
            "Три фактора и шум дали дисперсии 100, 20, 18, 1, 1, 1. Какое d найдёт правило "
            "разрыва?",
        ),
        [
            Option(
                Text("1", "1", "1"),
                Text(
                    "The gaps are 80, 2, 17, 0, 0. One strong factor has hidden the other "
                    "two, though the plot would show them well above the noise.",
                    "Розриви дорівнюють 80, 2, 17, 0, 0. Один сильний фактор затулив два "
                    "інші, хоча на графіку було б видно, що вони значно вищі за шум.",
                    "Разрывы равны 80, 2, 17, 0, 0. Один сильный фактор заслонил два других, "
                    "хотя на графике было бы видно, что они намного выше шума.",
                ),
                right=True,
            ),
            Option(
                Text("2", "2", "2"),
                Text(
                    "The largest gap comes before the second component, and the rule keeps "
                    "only those that come before the gap.",
                    "Найбільший розрив стоїть перед другою компонентою, а правило залишає тільки "
                    "ті, що стоять перед розривом.",
                    "Наибольший разрыв стоит перед второй компонентой, а правило оставляет "
                    "только те, что стоят до разрыва.",
                ),
            ),
            Option(
                Text("3", "3", "3"),
                Text(
                    "There are indeed three, and the ratio of neighbours is largest at that "
                    "point. But the rule compares differences, and 100 − 20 exceeds 18 − 1.",
                    "Факторів справді три, і відношення сусідніх дисперсій найбільше саме "
                    "тут. Але правило порівнює різниці, а 100 − 20 більше за 18 − 1.",
                    "Факторов действительно три, и отношение соседних дисперсий больше всего "
                    "именно здесь. Но правило сравнивает разности, а 100 − 20 больше, чем 18 "
                    "− 1.",
                ),
            ),
        ],
    ),
    Question(
        "loading_or_correlation",
        Text(
            "A feature’s loading is 0.3 on the first axis and 0.7 on the second. The "
            "variances of PC1 and PC2 are 100 and 1. With which is the feature more strongly "
            "correlated?",
            "Навантаження ознаки на першій осі дорівнює 0,3, а на другій — 0,7. Дисперсії PC1 "
            "і PC2 — 100 і 1. З якою компонентою ознака корелює сильніше?",
            "Нагрузка признака на первой оси равна 0,3, а на второй — 0,7. Дисперсии PC1 и "
            "PC2 равны 100 и 1. С какой компонентой признак коррелирует сильнее?",
        ),
        [
            Option(
                Text(
                    "With PC2, where the loading is larger",
                    "З PC2: там навантаження більше",
                    "С PC2: там нагрузка больше",
                ),
                Text(
                    "PC2 itself varies little, so it accounts for little of the feature’s "
                    "variation. Multiply each loading by its component’s standard deviation.",
                    "Сама PC2 змінюється слабо, тому й на ознаку впливає мало. Помнож кожне "
                    "навантаження на стандартне відхилення компоненти.",
                    "Сама PC2 меняется слабо, поэтому и на признаке сказывается мало. "
                    "Умножьте каждую нагрузку на стандартное отклонение компоненты.",
                ),
            ),
            Option(
                Text("With PC1", "З PC1", "С PC1"),
                Text(
                    "Compare 0.3 · 10 = 3 with 0.7 · 1 = 0.7. A large loading on a weak "
                    "component need not mean a close relationship.",
                    "Порівняй 0,3 · 10 = 3 і 0,7 · 1 = 0,7. Велике навантаження в слабкій "
                    "компоненті ще не означає тісного зв’язку.",
                    "Сравните 0,3 · 10 = 3 и 0,7 · 1 = 0,7. Большая нагрузка в слабой "
                    "компоненте ещё не означает тесной связи.",
                ),
                right=True,
            ),
            Option(
                Text(
                    "We cannot tell without the feature’s own variance",
                    "Без дисперсії самої ознаки сказати не можна",
                    "Без дисперсии самого признака сказать нельзя",
                ),
                Text(
                    "Both correlations are divided by the same standard deviation of the "
                    "feature, so it does not affect which is larger.",
                    "Обидві кореляції ділять на те саме стандартне відхилення ознаки, тож на "
                    "порівняння воно не впливає.",
                    "Обе корреляции делятся на одно и то же стандартное отклонение признака, "
                    "так что на сравнение оно не влияет.",
                ),
            ),
        ],
    ),
    Question(
        "reading_biplot",
        Text(
            "Look at the figure. How do the wines of cultivar 2 differ from the rest?",
            "Поглянь на рисунок. Чим вина сорту 2 відрізняються від решти?",
            "Посмотрите на рисунок. Чем вина сорта 2 отличаются от остальных?",
        ),
        [
            Option(
                Text(
                    "They have the most flavonoids",
                    "У них найбільше флавоноїдів",
                    "В них больше всего флавоноидов",
                ),
                Text(
                    "Arrow 7 runs along PC1, and on that axis cultivar 2 is in the middle. "
                    "Cultivar 1 lies farthest in the arrow’s direction.",
                    "Стрілка 7 іде вздовж PC1, а на цій осі сорт 2 посередині. Найдалі в її "
                    "бік лежить сорт 1.",
                    "Стрелка 7 идёт вдоль PC1, а на этой оси сорт 2 посередине. Дальше всех в "
                    "её сторону лежит сорт 1.",
                ),
            ),
            Option(
                Text(
                    "Nothing can be said, since the sign of PC2 is arbitrary",
                    "Нічого сказати не можна, бо знак PC2 довільний",
                    "Ничего сказать нельзя, ведь знак PC2 произволен",
                ),
                Text(
                    "A change of sign flips the points and the arrows together, so they keep "
                    "their places relative to each other.",
                    "Зі зміною знака віддзеркаляться і точки, і стрілки, тож їхнє взаємне "
                    "розташування не зміниться.",
                    "При смене знака отразятся и точки, и стрелки, так что их взаимное "
                    "расположение не изменится.",
                ),
            ),
            Option(
                Text(
                    "They have less alcohol and a paler colour",
                    "У них менше спирту й блідіший колір",
                    "В них меньше спирта, а цвет бледнее",
                ),
                Text(
                    "They lie on the side opposite to arrows 1 and 10, so on average they are "
                    "low in these features.",
                    "Вони лежать з боку, протилежного до стрілок 1 і 10, отже ці ознаки в них "
                    "у середньому нижчі.",
                    "Они лежат в стороне, противоположной стрелкам 1 и 10, значит, эти "
                    "признаки у них в среднем ниже.",
                ),
                right=True,
            ),
        ],
    ),
    Question(
        "twice_as_far",
        Text(
            "All of an object’s scores are doubled, and the axes stay as they were. What "
            "happens to its cos² with the first axis?",
            "Усі проєкції об’єкта подвоїли, а осі залишили тими самими. Що станеться з його "
            "cos² для першої осі?",
            "Все проекции объекта удвоили, а оси оставили прежними. Что станет с его cos² для "
            "первой оси?",
        ),
        [
            Option(
                Text("It stays the same", "Не зміниться", "Не изменится"),
                Text(
                    "The numerator and the denominator both grow fourfold. cos² depends on "
                    "the object’s direction from the centre, not on its distance.",
                    "І чисельник, і знаменник зростуть учетверо. cos² залежить від того, у якому "
                    "напрямку від центра лежить об’єкт, а не від того, як далеко.",
                    "И числитель, и знаменатель вырастут вчетверо. cos² зависит от "
                    "направления на объект, а не от расстояния до него.",
                ),
                right=True,
            ),
            Option(
                Text("It grows fourfold", "Зросте вчетверо", "Вырастет вчетверо"),
                Text(
                    "The squared score does. But it is divided by the sum of the same "
                    "object’s squared scores, which grows just as much.",
                    "Учетверо зросте квадрат проєкції. Але його ділять на суму квадратів "
                    "проєкцій того самого об’єкта, а вона зросте так само.",
                    "Вчетверо вырастет квадрат проекции. Но его делят на сумму квадратов "
                    "проекций того же объекта, а она вырастет так же.",
                ),
            ),
            Option(
                Text(
                    "It falls, because the object is now farther from the axis",
                    "Зменшиться: об’єкт віддалиться від осі",
                    "Уменьшится: объект отойдёт от оси",
                ),
                Text(
                    "Its distance along the axis grows by the same factor as its distance "
                    "from the axis, so the angle is unchanged.",
                    "У скільки разів об’єкт віддалиться від осі, у стільки ж разів він "
                    "просунеться й уздовж неї. Кут лишиться тим самим.",
                    "Во сколько раз объект отойдёт от оси, во столько же он продвинется и "
                    "вдоль неё. Угол останется прежним.",
                ),
            ),
        ],
    ),
    Question(
        "what_survives",
        Text(
            "Which kind of damage to a photograph will projecting onto the first 100 axes fail "
            "to remove?",
            "Яке спотворення знімка проєкція на перші 100 осей не прибере?",
            "Какое искажение снимка проекция на первые 100 осей не уберёт?",
        ),
        [
            Option(
                Text(
                    "Independent noise in each pixel",
                    "Незалежний шум у кожному пікселі",
                    "Независимый шум в каждом пикселе",
                ),
                Text(
                    "It is spread over all 4096 directions, and only 100 / 4096 of its "
                    "variance remains, less than 3%.",
                    "Він розподілений між усіма 4096 напрямками, і від його дисперсії "
                    "лишиться тільки 100 / 4096, менш як 3%.",
                    "Он распределён по всем 4096 направлениям, и от его дисперсии останется "
                    "лишь 100 / 4096, меньше 3%.",
                ),
            ),
            Option(
                Text(
                    "Ripple: light and dark pixels in a chessboard pattern",
                    "Брижі: світлі й темні пікселі в шаховому порядку",
                    "Рябь: светлые и тёмные пиксели в шахматном порядке",
                ),
                Text(
                    "Though regular, it is unlike the ways in which faces differ. It is "
                    "almost perpendicular to the first axes, and so disappears.",
                    "Хоч вони й регулярні, обличчя різняться між собою зовсім не так. Брижі "
                    "майже перпендикулярні до перших осей і тому зникнуть.",
                    "Она хоть и регулярна, но лица так друг от друга не отличаются. Рябь "
                    "почти перпендикулярна первым осям и потому исчезнет.",
                ),
            ),
            Option(
                Text(
                    "Overexposure: the whole picture is brighter",
                    "Надмірна експозиція: увесь знімок став світлішим",
                    "Пересвет: весь снимок стал светлее",
                ),
                Text(
                    "The training photographs differ in overall brightness too, so this "
                    "direction lies almost wholly in the kept subspace. PCA removes what is "
                    "unlike the data, not what we dislike.",
                    "Навчальні знімки теж відрізняються загальною яскравістю, тож цей "
                    "напрямок майже повністю лежить у залишеному підпросторі. PCA прибирає не "
                    "те, що нам заважає, а те, що не схоже на дані.",
                    "Обучающие снимки тоже различаются общей яркостью, так что это "
                    "направление почти целиком лежит в оставленном подпространстве. PCA "
                    "убирает не то, что нам мешает, а то, что не похоже на данные.",
                ),
                right=True,
            ),
        ],
    ),
    Question(
        "why_it_helps",
        Text(
            "Why is the classifier trained on 40 rows more accurate with five "
            "components than with all thirty?",
            "Чому класифікатор, навчений на 40 рядках, із п’ятьма компонентами точніший, ніж "
            "з усіма тридцятьма?",
            "Почему классификатор, обученный на 40 строках, с пятью компонентами точнее, чем "
            "со всеми тридцатью?",
        ),
        [
            Option(
                Text(
                    "PCA chose the directions that best separate the classes",
                    "PCA вибрав напрямки, які найкраще розділяють класи",
                    "PCA выбрал направления, которые лучше всего разделяют классы",
                ),
                Text(
                    "PCA never sees the labels. We were lucky that here the classes differ "
                    "along the directions of large variance.",
                    "PCA не бачить міток. Нам просто пощастило, що тут класи відрізняються "
                    "вздовж напрямків із великою дисперсією.",
                    "PCA не видит меток. Нам просто повезло, что здесь классы различаются "
                    "вдоль направлений с большой дисперсией.",
                ),
            ),
            Option(
                Text(
                    "It has fewer parameters to estimate from the same small sample",
                    "За тією самою малою вибіркою треба оцінити менше параметрів",
                    "По той же маленькой выборке нужно оценить меньше параметров",
                ),
                Text(
                    "With thirty features and only 40 rows, it fits the quirks of the sample. "
                    "With 400 rows there is enough data, and the gain is gone.",
                    "Маючи тридцять ознак і 40 рядків, він підлаштовується під випадковості "
                    "вибірки. На 400 рядках даних вистачає, і виграш зникає.",
                    "С тридцатью признаками и 40 строками он подстраивается под случайности "
                    "выборки. На 400 строках данных хватает, и выигрыш пропадает.",
                ),
                right=True,
            ),
            Option(
                Text(
                    "The components hold more information than the features",
                    "У компонентах більше інформації, ніж в ознаках",
                    "В компонентах больше информации, чем в признаках",
                ),
                Text(
                    "The components are computed from the features, so they can add nothing. "
                    "Discarding some can only lose information.",
                    "Компоненти обчислюють з ознак, тож додати вони нічого не можуть. Якщо "
                    "частину з них відкинути, інформацію можна лише втратити.",
                    "Компоненты вычисляются из признаков и добавить ничего не могут. "
                    "Отбрасывая часть из них, информацию можно только потерять.",
                ),
            ),
        ],
    ),
    Question(
        "uncorrelated",
        Text(
            "What can be said of PC1 and PC2 for the points of the spiral?",
            "Що можна сказати про PC1 і PC2 точок спіралі?",
            "Что можно сказать о PC1 и PC2 точек спирали?",
        ),
        [
            Option(
                Text(
                    "They are independent, as principal components always are",
                    "Вони незалежні, як і будь-які головні компоненти",
                    "Они независимы, как и любые главные компоненты",
                ),
                Text(
                    "PCA promises only zero correlation. That implies independence for a "
                    "normal cloud, but not for a spiral.",
                    "PCA гарантує лише нульову кореляцію. Для нормальної хмари з неї випливає "
                    "незалежність, а для спіралі — ні.",
                    "PCA гарантирует лишь нулевую корреляцию. Для нормального облака из неё "
                    "следует независимость, а для спирали — нет.",
                ),
            ),
            Option(
                Text(
                    "They are correlated, since the structure is not linear",
                    "Вони корелюють, бо структура нелінійна",
                    "Они коррелируют, ведь структура нелинейна",
                ),
                Text(
                    "On the rows that PCA was fitted to, the components are uncorrelated "
                    "whatever the shape of the cloud: their covariance matrix is diagonal.",
                    "На рядках, за якими навчено PCA, компоненти не корелюють за будь-якої "
                    "форми хмари: їхня коваріаційна матриця діагональна.",
                    "На строках, по которым обучен PCA, компоненты не коррелируют при любой "
                    "форме облака: их ковариационная матрица диагональна.",
                ),
            ),
            Option(
                Text(
                    "They are uncorrelated, yet dependent",
                    "Вони не корелюють, але залежні",
                    "Они не коррелируют, но зависимы",
                ),
                Text(
                    "Given PC1, only a few values of PC2 are possible: one at each crossing "
                    "with the spiral. Correlation sees only linear dependence.",
                    "Якщо відома PC1, для PC2 лишається тільки кілька значень — по одному на "
                    "кожен перетин зі спіраллю. Кореляція помічає лише лінійну залежність.",
                    "Если известна PC1, для PC2 остаётся лишь несколько значений — по одному "
                    "на каждое пересечение со спиралью. Корреляция замечает только линейную "
                    "зависимость.",
                ),
                right=True,
            ),
        ],
    ),
]
