"""The errors that beginners meet, each with its cause. The first pattern that fits is used."""

from typing import NamedTuple

from pcalab.text import Text


class Cause(NamedTuple):
    name: str
    pattern: str  # searched in "ErrorType: message"; its groups fill {0}, {1} and {2}
    message: Text


CAUSES = [
    # Libraries and their versions
    Cause(
        "removed_cross_validation",
        r"(?:Import|ModuleNotFound|Attribute|Name)Error: .*cross_validation'",
        Text(
            "The module `sklearn.cross_validation` no longer exists. Import `cross_val_score` "
            "from `sklearn.model_selection`.",
            "Модуля `sklearn.cross_validation` більше немає. Імпортуй `cross_val_score` із "
            "`sklearn.model_selection`.",
            "Модуля `sklearn.cross_validation` больше нет. Импортируйте `cross_val_score` из "
            "`sklearn.model_selection`.",
        ),
    ),
    Cause(
        "removed_randomized_pca",
        r"(?:Import|Attribute|Name)Error: .*RandomizedPCA'",
        Text(
            "The class `RandomizedPCA` no longer exists. Use `PCA` from `sklearn.decomposition`.",
            "Класу `RandomizedPCA` більше немає. Візьми `PCA` із `sklearn.decomposition`.",
            "Класса `RandomizedPCA` больше нет. Возьмите `PCA` из `sklearn.decomposition`.",
        ),
    ),
    Cause(
        "missing_module",
        r"No module named '(.+?)'",
        Text(
            "There is no module `{0}` here. Check its spelling, or use the libraries of the "
            "notebook's first cell.",
            "Модуля `{0}` тут немає. Перевір назву або скористайся бібліотеками з першої комірки "
            "зошита.",
            "Модуля `{0}` здесь нет. Проверьте название или обойдитесь библиотеками из первой "
            "ячейки ноутбука.",
        ),
    ),
    Cause(
        "wrong_import",
        r"cannot import name '(.+?)' from '(.+?)'",
        Text(
            "The module `{1}` has no `{0}`. Check the spelling, and which module it comes from.",
            "У модулі `{1}` немає `{0}`. Перевір написання й те, з якого модуля його імпортують.",
            "В модуле `{1}` нет `{0}`. Проверьте написание и то, из какого модуля его импортируют.",
        ),
    ),
    Cause(
        "read_only_array",
        r"read-only",
        Text(
            "`.values` and `.to_numpy()` give a view of the table that cannot be changed. Take a "
            "copy first: `.to_numpy(copy=True)`.",
            "`.values` і `.to_numpy()` дають масив лише для читання, бо він спільний із "
            "таблицею. Спершу зроби копію: `.to_numpy(copy=True)`.",
            "`.values` и `.to_numpy()` дают массив только для чтения: он общий с таблицей. "
            "Сначала сделайте копию: `.to_numpy(copy=True)`.",
        ),
    ),
    Cause(
        "value_of_other_dtype",
        r"Invalid value .* for dtype|incompatible dtype|Scalar must be NA or str",
        Text(
            "A column cannot take a value of another type, such as a number among text or a "
            "fraction among integers. Replace "
            "the whole column instead: `table[name] = ...`.",
            "У стовпець не можна записати значення іншого типу, наприклад число серед тексту чи "
            "дріб серед цілих. "
            "Заміни стовпець цілком: `table[name] = ...`.",
            "В столбец нельзя записать значение другого типа, например число среди текста или "
            "дробь среди целых. "
            "Замените столбец целиком: `table[name] = ...`.",
        ),
    ),
    Cause(
        "label_for_position",
        r"^KeyError: (?:np\.int64\()?-?\d+\)?$|treating keys as positions",
        Text(
            "A number in square brackets is looked up as a label or key, and there is no such "
            "label. In pandas, positions go in `.iloc[...]`.",
            "Число у квадратних дужках тут означає мітку або ключ, а такої мітки немає. За "
            "позицією в pandas звертаються через `.iloc[...]`.",
            "Число в квадратных скобках здесь означает метку или ключ, а такой метки нет. По "
            "позиции в pandas обращаются через `.iloc[...]`.",
        ),
    ),
    Cause(
        "removed_call",
        r"fillna with 'method'|fillna\(\) got an unexpected keyword argument 'method'|applymap|"
        r"errors='ignore'|invalid error value|\b(?:in1d|trapz)\b|'(?:DataFrame|"
        r"Series)' object has no attribute '(?:append|ix|iteritems|as_matrix)'|"
        r"'numpy' has no attribute '(?:float|int|NaN|Inf|mat|round_)'",
        Text(
            "This call belongs to old versions of the library, and has been removed. Find its "
            "successor in the current documentation.",
            "Цей виклик працював у старих версіях бібліотеки, а тепер його вилучено. Знайди "
            "заміну в чинній документації.",
            "Этот вызов работал в старых версиях библиотеки, а теперь удалён. Найдите замену в "
            "актуальной документации.",
        ),
    ),
    # Python
    Cause(
        "indentation",
        r"^(?:Indentation|Tab)Error",
        Text(
            "The indentation is uneven. The lines of one block must begin with the same number "
            "of spaces.",
            "Порушено відступи. Рядки одного блоку мають починатися з однакової кількості "
            "пробілів.",
            "Нарушены отступы. Строки одного блока должны начинаться с одинакового числа пробелов.",
        ),
    ),
    Cause(
        "return_outside_function",
        r"'return' outside function",
        Text(
            "`return` stands outside the function. Indent it like the function's other lines.",
            "`return` опинився поза функцією. Зроби перед ним такий відступ, як в інших її рядках.",
            "`return` оказался вне функции. Сделайте перед ним такой же отступ, как в других её "
            "строках.",
        ),
    ),
    Cause(
        "syntax",
        r"^SyntaxError",
        Text(
            "Python cannot read this line, so nothing in the cell ran. Check brackets, quotes, "
            "commas and colons here and just above.",
            "Python не може прочитати цей рядок, тому комірка не виконалася. Перевір дужки, "
            "лапки, коми й двокрапки тут і рядком вище.",
            "Python не может прочитать эту строку, поэтому ячейка не выполнилась. Проверьте "
            "скобки, кавычки, запятые и двоеточия здесь и строкой выше.",
        ),
    ),
    Cause(
        "unset_variable",
        r"(?:local|free) variable '(.+?)'",
        Text(
            "`{0}` is read before the function gives it a value. Set it earlier, and on every "
            "branch.",
            "Змінну `{0}` прочитано раніше, ніж функція надала їй значення. Задай її вище, і то "
            "в кожній гілці.",
            "Переменная `{0}` прочитана раньше, чем функция присвоила ей значение. Задайте её "
            "выше, причём в каждой ветке.",
        ),
    ),
    Cause(
        "module_not_imported",
        r"name '(math|itertools|statistics|scipy|sklearn|numpy|pandas)' is not defined",
        Text(
            "The notebook does not import the name `{0}`. Import it at the top of your cell.",
            "Імені `{0}` зошит не імпортує. Імпортуй його на початку своєї комірки.",
            "Имя `{0}` ноутбук не импортирует. Импортируйте его в начале своей ячейки.",
        ),
    ),
    Cause(
        "undefined_name",
        r"name '(.+?)' is not defined",
        Text(
            "The name `{0}` is not defined. If it is a letter from a formula, compute it first; a "
            "product needs `*`. Otherwise check its spelling, its import, and that its cell has "
            "run.",
            "Ім’я `{0}` не визначено. Якщо це позначення з формули, спершу обчисли цю величину; у "
            "добутку потрібен знак `*`. Якщо ні, перевір написання, імпорт і чи виконано "
            "комірку, де його створено.",
            "Имя `{0}` не определено. Если это обозначение из формулы, сначала вычислите эту "
            "величину; в произведении нужен знак `*`. Если нет, проверьте написание, импорт и "
            "выполнена ли ячейка, где оно создаётся.",
        ),
    ),
    Cause(
        "caret_for_power",
        r"for \^|bitwise_xor|'r?xor_?'",
        Text(
            "In Python `^` is not a power. Write `**`.",
            "У Python `^` не підносить до степеня. Пиши `**`.",
            "В Python `^` не возводит в степень. Пишите `**`.",
        ),
    ),
    Cause(
        "logic_on_numbers",
        r"for [&|]|bitwise_(?:and|or)|'r?(?:and|or)_'|ufunc 'invert'|for unary ~",
        Text(
            "`&`, `|` and `~` join conditions, but here they got other values. Put each "
            "comparison in brackets: `(a > 0) & (b > 0)`.",
            "`&`, `|` і `~` працюють з умовами, а тут отримали інші значення. Бери кожне "
            "порівняння в дужки: `(a > 0) & (b > 0)`.",
            "`&`, `|` и `~` работают с условиями, а здесь получили другие значения. Берите "
            "каждое сравнение в скобки: `(a > 0) & (b > 0)`.",
        ),
    ),
    Cause(
        "class_not_created",
        r"estimator class instead|provide an instance|no attribute '_validate_params'",
        Text(
            "A model's class stands where a model is needed. Create it with brackets: `PCA()`, "
            "not `PCA`.",
            "Замість моделі стоїть її клас. Модель створюють із дужками: `PCA()`, а не `PCA`.",
            "Вместо модели стоит её класс. Модель создают со скобками: `PCA()`, а не `PCA`.",
        ),
    ),
    Cause(
        "class_not_created",
        r"(\w+)\.\w+\(\) missing 1 required positional argument: '(?:self|X)'",
        Text(
            "Either the model's class lacks its brackets, as in `PCA` for `PCA()`, or its method "
            "was given no data.",
            "Або після назви класу моделі бракує дужок (`PCA` замість `PCA()`), або її методу не "
            "передано даних.",
            "Либо после имени класса модели нет скобок (`PCA` вместо `PCA()`), либо её методу не "
            "переданы данные.",
        ),
    ),
    Cause(
        "method_not_called",
        r"'(?:builtin_function_or_method|method|function|numpy\._ArrayFunctionDispatcher)'"
        r"(?! parameter)|not a method",
        Text(
            "A function or method stands where its result is needed. Call it with round "
            "brackets: `X.mean()`, not `X.mean` or `X.mean[0]`.",
            "Замість результату функції чи методу взято їх самих. Для виклику потрібні круглі "
            "дужки: `X.mean()`, а не `X.mean` чи `X.mean[0]`.",
            "Вместо результата функции или метода взяты они сами. Для вызова нужны круглые "
            "скобки: `X.mean()`, а не `X.mean` или `X.mean[0]`.",
        ),
    ),
    Cause(
        "none_used",
        r"NoneType",
        Text(
            "A value here is `None`. That is what you get from a function without `return`, from "
            "`inplace=True`, and from `.sort()` or `.append()`.",
            "Одне зі значень тут — `None`. Його повертають функція без `return`, виклик з "
            "`inplace=True`, а також `.sort()` і `.append()`.",
            "Одно из значений здесь — `None`. Его возвращают функция без `return`, вызов с "
            "`inplace=True`, а также `.sort()` и `.append()`.",
        ),
    ),
    Cause(
        "not_callable",
        r"'(.+?)' object is not callable",
        Text(
            "Round brackets follow a value of type `{0}`, which is not a function. Attributes "
            "such as `.shape` take none, indices take square ones, a product needs `*`, and a "
            "variable may have taken a function's name.",
            "Круглі дужки стоять після значення типу `{0}`, а це не функція. Атрибутам на зразок "
            "`.shape` дужки не потрібні, індексам потрібні квадратні, добутку — знак `*`; буває "
            "й так, що змінна зайняла ім’я функції.",
            "Круглые скобки стоят после значения типа `{0}`, а это не функция. Атрибутам вроде "
            "`.shape` скобки не нужны, индексам нужны квадратные, произведению — знак `*`; "
            "бывает и так, что переменная заняла имя функции.",
        ),
    ),
    Cause(
        "data_for_model",
        r"'numpy.ndarray' object has no attribute "
        r"'(components_|explained_\w+|singular_values_|(?:inverse_)?transform|predict\w*|score)'",
        Text(
            "`.{0}` belongs to the model, and this is an array. `fit_transform` returns the "
            "data; keep the model itself in a variable, or call `fit`.",
            "`.{0}` є в моделі, а тут масив. `fit_transform` повертає дані; збережи у змінній "
            "саму модель або виклич `fit`.",
            "`.{0}` есть у модели, а здесь массив. `fit_transform` возвращает данные; сохраните "
            "в переменной саму модель или вызовите `fit`.",
        ),
    ),
    Cause(
        "model_for_data",
        r"'(PCA|StandardScaler)' object has no attribute '(?:T|shape|var|std|sum|max|min)'|"
        r"'(PCA|StandardScaler|Pipeline)' object is not (?:subscriptable|iterable)|not '(PCA|"
        r"StandardScaler)'|operand type.*'(PCA|StandardScaler)'|"
        r"got scalar array instead:\s+array=(PCA|StandardScaler)",
        Text(
            "The model `{0}` itself is used as if it were data. `fit` returns the model; "
            "`transform` and `fit_transform` return the numbers.",
            "Саму модель `{0}` використано замість даних. `fit` повертає модель, а числа "
            "повертають `transform` і `fit_transform`.",
            "Сама модель `{0}` использована вместо данных. `fit` возвращает модель, а числа "
            "возвращают `transform` и `fit_transform`.",
        ),
    ),
    Cause(
        "unknown_option",
        r"(\w+)(?:\.__init__)?\(\) got an unexpected keyword argument '(.+?)'",
        Text(
            "This call has no parameter `{1}`. Check its spelling, and whose function it is: "
            "Python, NumPy and pandas differ.",
            "У цього виклику немає параметра `{1}`. Перевір написання й те, чия це функція: у "
            "Python, NumPy і pandas параметри різні.",
            "У этого вызова нет параметра `{1}`. Проверьте написание и то, чья это функция: в "
            "Python, NumPy и pandas параметры разные.",
        ),
    ),
    Cause(
        "scoring_needs_labels",
        r"missing 1 required positional argument: 'y_true'",
        Text(
            "This `scoring` needs labels, and there are none. Leave `scoring` out, and the "
            "model's own `score` is used.",
            "Такому `scoring` потрібні мітки, а їх немає. Прибери `scoring`, і спрацює власний "
            "метод `score` моделі.",
            "Такому `scoring` нужны метки, а их нет. Уберите `scoring`, и сработает собственный "
            "метод `score` модели.",
        ),
    ),
    Cause(
        "wrong_arguments",
        r"repl must be|parameter is required|You have to supply|invalid keyword argument|"
        r"Must specify a fill|Need to specify at least|"
        r"required (?:positional |keyword-only )?argument|takes .*arguments?|"
        r"multiple values for|expected (?:at \w+ )?\d+ arguments?|both by position and",
        Text(
            "A function is called with other arguments than it takes. Compare the call with its "
            "definition, and keep the stub's parameters as they were.",
            "Функцію викликано не з тими аргументами, які вона приймає. Звір виклик із її "
            "визначенням, а параметрів заготовки не змінюй.",
            "Функция вызвана не с теми аргументами, которые она принимает. Сверьте вызов с её "
            "определением, а параметры заготовки не меняйте.",
        ),
    ),
    Cause(
        "unpacking",
        r"values to unpack|cannot unpack",
        Text(
            "The number of names on the left differs from the number of values on the right. A "
            "table unpacks into its rows.",
            "Імен ліворуч не стільки, скільки значень праворуч. Пам’ятай, що матриця "
            "розпаковується на рядки.",
            "Имён слева не столько, сколько значений справа. Помните, что матрица "
            "распаковывается на строки.",
        ),
    ),
    Cause(
        "number_for_sequence",
        r"'(?:numpy\.)?(?:int|float|bool)\d*' object is not (?:iterable|subscriptable)|"
        r"invalid index to scalar|has no len\(\)|unsized object|iteration over a 0-d",
        Text(
            "One number stands where a sequence is needed. A loop needs `range(n)`, and a sum or "
            "a mean keeps an array only with `axis`.",
            "Там, де потрібна послідовність, стоїть одне число. Для циклу потрібен `range(n)`, а "
            "сума чи середнє дають масив лише з `axis`.",
            "Там, где нужна последовательность, стоит одно число. Для цикла нужен `range(n)`, а "
            "сумма и среднее дают массив только с `axis`.",
        ),
    ),
    Cause(
        "whole_number_needed",
        r"'(.+?)' object cannot be interpreted as an integer",
        Text(
            "A whole number, such as a size or an axis, is needed here, but the value is of type "
            "`{0}`. Note that `/` gives a fraction, `.shape` a tuple, and `np.min(a, b)` takes "
            "`b` for an axis.",
            "Тут потрібне ціле число, як-от розмір чи номер осі, а передано значення типу `{0}`. "
            "Зваж: `/` дає дріб, `.shape` — кортеж, а `np.min(a, b)` вважає `b` номером осі.",
            "Здесь нужно целое число, например размер или номер оси, а передано значение типа "
            "`{0}`. Учтите: `/` даёт дробь, `.shape` — кортеж, а `np.min(a, b)` считает `b` "
            "номером оси.",
        ),
    ),
    Cause(
        "division_by_zero",
        r"^ZeroDivisionError",
        Text(
            "The divisor on this line is zero.",
            "Дільник у цьому рядку дорівнює нулю.",
            "Делитель в этой строке равен нулю.",
        ),
    ),
    Cause(
        "outside_domain",
        r"math domain error|expected a (?:nonnegative|positive) input",
        Text(
            "A root or a logarithm got a number that is negative or zero. Check the formula that "
            "gave it.",
            "Під корінь або логарифм потрапило від’ємне число чи нуль. Перевір формулу, яка його "
            "дала.",
            "Под корень или логарифм попало отрицательное число или ноль. Проверьте формулу, "
            "которая его дала.",
        ),
    ),
    Cause(
        "endless_recursion",
        r"^RecursionError",
        Text(
            "The function calls itself without end.",
            "Функція без кінця викликає саму себе.",
            "Функция без конца вызывает саму себя.",
        ),
    ),
    Cause(
        "nothing_found",
        r"empty sequence|iterable argument is empty|zero-size array|with size 0|^StopIteration|"
        r"is not in list|0 (?:sample|feature)\(s\)|all NA values",
        Text(
            "The selection here is empty: nothing meets the condition. Check the condition and "
            "the bounds.",
            "Вибірка тут порожня: умові не відповідає жоден елемент. Перевір умову й межі.",
            "Выборка здесь пуста: условию не отвечает ни один элемент. Проверьте условие и "
            "границы.",
        ),
    ),
    Cause(
        "unhashable",
        r"unhashable type: '(.+?)'",
        Text(
            "A value of type `{0}` is used as one key. To look up a whole column in a "
            "dictionary, use `.map`.",
            "Значення типу `{0}` використано як один ключ. Щоб знайти у словнику цілий стовпець, "
            "скористайся `.map`.",
            "Значение типа `{0}` использовано как один ключ. Чтобы найти в словаре целый "
            "столбец, используйте `.map`.",
        ),
    ),
    Cause(
        "own_assert",
        r"^AssertionError",
        Text(
            "An `assert` does not hold. The check uses other, smaller data than the notebook's.",
            "Не виконується умова в `assert`. Перевірка бере інші, менші дані, ніж у зошиті.",
            "Не выполняется условие в `assert`. Проверка берёт другие, меньшие данные, чем в "
            "ноутбуке.",
        ),
    ),
    Cause(
        "missing_file",
        r"^FileNotFoundError",
        Text(
            "There is no such file here. Use the data that the notebook has already loaded.",
            "Такого файлу тут немає. Користуйся даними, які зошит уже завантажив.",
            "Такого файла здесь нет. Пользуйтесь данными, которые ноутбук уже загрузил.",
        ),
    ),
    Cause(
        "asks_for_input",
        r"^(?:EOFError|StdinNotImplementedError)",
        Text(
            "The code waits for typed input, and nobody types at grading. Remove `input`.",
            "Код чекає на введення з клавіатури, а під час оцінювання вводити нікому. Прибери "
            "`input`.",
            "Код ждёт ввода с клавиатуры, а при оценивании вводить некому. Уберите `input`.",
        ),
    ),
    # scikit-learn
    Cause(
        "too_many_components",
        r"n_components=(\d+) must be between \d+ and .*?=(\d+)",
        Text(
            "PCA is asked for more components ({0}) than this table allows ({1}). Take their "
            "number from the arguments or from the count of columns.",
            "Для PCA задано більше компонент ({0}), ніж дозволяє ця таблиця ({1}). Бери їхню "
            "кількість з аргументів або за кількістю стовпців.",
            "В PCA задано больше компонент ({0}), чем позволяет эта таблица ({1}). Берите их "
            "число из аргументов или по числу столбцов.",
        ),
    ),
    Cause(
        "steps_in_a_list",
        r"Got Pipeline\(steps=\[\('(?:list|tuple)'",
        Text(
            "`make_pipeline` took the whole list for one step. Pass the steps one by one, with no "
            "brackets round them.",
            "`make_pipeline` сприйняв увесь список як один крок. Передай кроки через кому, без "
            "спільних дужок.",
            "`make_pipeline` принял весь список за один шаг. Передайте шаги через запятую, без "
            "общих скобок.",
        ),
    ),
    Cause(
        "folds_for_labels",
        r"The 'y' parameter of cross_val\w+ must be .* Got (\d+) instead",
        Text(
            "The number {0} was taken for the labels `y`. The number of folds goes by name: "
            "`cv={0}`.",
            "Число {0} сприйнято як мітки `y`. Кількість блоків передають за назвою: `cv={0}`.",
            "Число {0} принято за метки `y`. Число блоков передают по имени: `cv={0}`.",
        ),
    ),
    Cause(
        "invalid_parameter",
        r"The '(\w+)' parameter of (\w+) must be",
        Text(
            "`{1}` cannot take this value for `{0}`. The message below lists what it can.",
            "`{1}` не приймає такого значення параметра `{0}`. Допустимі перелічено в "
            "повідомленні нижче.",
            "`{1}` не принимает такое значение параметра `{0}`. Допустимые перечислены в "
            "сообщении ниже.",
        ),
    ),
    Cause(
        "not_fitted",
        r"^NotFittedError|'(?:PCA|StandardScaler|"
        r"LogisticRegression)' object has no attribute '(?:components|"
        r"explained_variance(?:_ratio)?|singular_values|mean|scale|coef|n_components)_'",
        Text(
            "The model is used before it is fitted. Call `fit` on this very object first.",
            "Модель використано до навчання. Спершу виклич `fit` саме для цього об’єкта.",
            "Модель использована до обучения. Сначала вызовите `fit` именно для этого объекта.",
        ),
    ),
    Cause(
        "table_needed",
        r"Expected (?:a )?2(?:D|-dim)|1-dimensional array given|0-dimensional array given",
        Text(
            "A two-dimensional table is needed here, and the value has fewer dimensions.",
            "Тут потрібна двовимірна таблиця, а в переданого значення вимірів менше.",
            "Здесь нужна двумерная таблица, а у переданного значения измерений меньше.",
        ),
    ),
    Cause(
        "other_features",
        r"X has (\d+) features, but (\w+) is expecting (\d+)",
        Text(
            "`{1}` was fitted on a table with another number of columns ({2}) than this one has "
            "({0}).",
            "`{1}` навчено на таблиці з іншою кількістю стовпців ({2}), ніж у цієї ({0}).",
            "`{1}` обучен на таблице с другим числом столбцов ({2}), чем у этой ({0}).",
        ),
    ),
    Cause(
        "other_feature_names",
        r"feature names should match|Feature names are only supported",
        Text(
            "The table's column names do not suit the model: they must be strings, and the same "
            "as at `fit`.",
            "Назви стовпців не підходять моделі: вони мають бути рядками, і тими самими, що й "
            "під час `fit`.",
            "Названия столбцов не подходят модели: они должны быть строками, причём теми же, что "
            "и при `fit`.",
        ),
    ),
    Cause(
        "blanks_in_model",
        r"contains (?:NaN|infinity)|infs or NaNs|did not converge",
        Text(
            "The table holds NaN or infinity by this point. Look above for a logarithm of a "
            "number that is not positive, or a division by zero.",
            "На цей момент у таблиці вже є NaN або нескінченність. Пошукай вище логарифм "
            "недодатного числа чи ділення на нуль.",
            "К этому месту в таблице уже есть NaN или бесконечность. Поищите выше логарифм "
            "неположительного числа или деление на ноль.",
        ),
    ),
    Cause(
        "pipeline_steps",
        r"intermediate steps should be|Last step of Pipeline|'(?:Pipeline|PCA|"
        r"StandardScaler)' has no attribute 'predict",
        Text(
            "The pipeline's steps do not fit together. Pass them one by one, each created with "
            "brackets: the transformers first, and the classifier last.",
            "Кроки конвеєра не узгоджуються. Передай їх по одному, кожен із дужками: спершу "
            "перетворення, а класифікатор — останнім.",
            "Шаги конвейера не согласуются. Передайте их по одному, каждый со скобками: сначала "
            "преобразования, а классификатор — последним.",
        ),
    ),
    Cause(
        "fold_count",
        r"n_splits",
        Text(
            "The rows cannot be split into this many folds. Take their number from the task.",
            "На стільки блоків рядки поділити не можна. Візьми їхню кількість з умови.",
            "На столько блоков строки разбить нельзя. Возьмите их число из условия.",
        ),
    ),
    Cause(
        "seed_without_shuffle",
        r"random_state has no effect since shuffle is False",
        Text(
            "`random_state` is allowed only with shuffling, and the task needs none. Remove it.",
            "`random_state` дозволено лише з перемішуванням, а воно тут не потрібне. Прибери цей "
            "параметр.",
            "`random_state` допустим только с перемешиванием, а оно здесь не нужно. Уберите этот "
            "параметр.",
        ),
    ),
    Cause(
        "unfit_labels",
        r"Unknown label type|at least 2 classes|requires y to be passed|y should be a 1d|"
        r"Supported target types",
        Text(
            "The classifier did not get usable labels: one for each row, with both classes among "
            "them. Check what is passed as `y`.",
            "Класифікатор не отримав придатних міток: по одній на рядок, і щоб серед них були "
            "обидва класи. Перевір, що передано як `y`.",
            "Классификатор не получил пригодных меток: по одной на строку, и чтобы среди них "
            "были оба класса. Проверьте, что передано как `y`.",
        ),
    ),
    # Arrays
    Cause(
        "shapes_do_not_broadcast",
        r"broadcast together with (?:remapped )?shapes (\S+) (\S+)",
        Text(
            "Arrays of shapes `{0}` and `{1}` cannot be combined entry by entry. Check `axis` "
            "and `keepdims`; and for a matrix product write `@`, not `*`.",
            "Масиви розмірів `{0}` і `{1}` не можна поєднати поелементно. Перевір `axis` і "
            "`keepdims`, а для матричного добутку пиши `@`, а не `*`.",
            "Массивы размеров `{0}` и `{1}` нельзя соединить поэлементно. Проверьте `axis` и "
            "`keepdims`, а для матричного произведения пишите `@`, а не `*`.",
        ),
    ),
    Cause(
        "matrices_do_not_fit",
        r"matmul: |not aligned|Dot product shape",
        Text(
            "These matrices cannot be multiplied: the left one must have as many columns as the "
            "right one has rows. Check their order and `.T`.",
            "Ці матриці не можна перемножити: у лівої має бути стільки стовпців, скільки у "
            "правої рядків. Перевір порядок множників і `.T`.",
            "Эти матрицы нельзя перемножить: у левой должно быть столько столбцов, сколько у "
            "правой строк. Проверьте порядок множителей и `.T`.",
        ),
    ),
    Cause(
        "array_as_condition",
        r"truth value of",
        Text(
            "A whole array stands where one yes or no is needed: in `if`, `and`, `or`, or "
            "Python's own `min` and `max`. Pick one entry, or work entry by entry with `&`, "
            "`np.minimum` or `np.where`.",
            "Цілий масив стоїть там, де потрібне одне «так» чи «ні»: в `if`, `and`, `or` або у "
            "вбудованих `min` і `max`. Вибери один елемент або працюй поелементно: `&`, "
            "`np.minimum`, `np.where`.",
            "Целый массив стоит там, где нужно одно «да» или «нет»: в `if`, `and`, `or` или во "
            "встроенных `min` и `max`. Выберите один элемент или работайте поэлементно: `&`, "
            "`np.minimum`, `np.where`.",
        ),
    ),
    Cause(
        "array_for_number",
        r"arrays can be converted to (?:Python scalars|a scalar)|"
        r"array with ndim > 0 to a scalar|cannot convert the series|single element Series|"
        r"real number, not '(?:Series|list|tuple|DataFrame)'|must be real number, not|__round__|"
        r"array of size 1|to numpy.ndarray.__format__",
        Text(
            "A whole array stands where one number is needed. Pick one entry, or use NumPy's "
            "function in place of Python's: `np.round`, `np.sqrt`, `np.minimum`, `.astype`.",
            "Цілий масив стоїть там, де потрібне одне число. Вибери один елемент або візьми "
            "функцію NumPy замість звичайної: `np.round`, `np.sqrt`, `np.minimum`, `.astype`.",
            "Целый массив стоит там, где нужно одно число. Выберите один элемент или возьмите "
            "функцию NumPy вместо обычной: `np.round`, `np.sqrt`, `np.minimum`, `.astype`.",
        ),
    ),
    Cause(
        "index_too_large",
        r"index (-?\d+) is out of bounds for .*size (\d+)",
        Text(
            "There is no index {0} along an axis of length {1}: indices begin at 0. Check the "
            "bounds, and that rows and columns are not mixed up. The check's tables have other "
            "sizes than the notebook's.",
            "Індексу {0} немає на осі довжини {1}: індекси починаються з 0. Перевір межі й те, "
            "чи не переплутано рядки зі стовпцями. Таблиці в перевірці мають інші розміри, ніж у "
            "зошиті.",
            "Индекса {0} нет на оси длины {1}: индексы начинаются с 0. Проверьте границы и то, "
            "не перепутаны ли строки со столбцами. У таблиц в проверке другие размеры, чем в "
            "ноутбуке.",
        ),
    ),
    Cause(
        "index_too_large",
        r"index out of range|out-of-bounds",
        Text(
            "The index points past the end: the last one is the length less 1. The check's "
            "tables have other sizes than the notebook's.",
            "Індекс виходить за межі: останній дорівнює довжині мінус 1. Таблиці в перевірці "
            "мають інші розміри, ніж у зошиті.",
            "Индекс выходит за границы: последний равен длине минус 1. У таблиц в проверке "
            "другие размеры, чем в ноутбуке.",
        ),
    ),
    Cause(
        "vector_for_matrix",
        r"array is 1-dimensional, but 2 were indexed",
        Text(
            "Two indices are given, but the array is a vector, with no columns. See what the call "
            "that made it returns, with these parameters, and in what order.",
            "Індексів два, а масив одновимірний: стовпців у ньому немає. Подивися, що і в якому "
            "порядку повертає з такими параметрами виклик, який його створив.",
            "Индексов два, а массив одномерный: столбцов в нём нет. Посмотрите, что и в каком "
            "порядке возвращает при таких параметрах вызов, который его создал.",
        ),
    ),
    Cause(
        "too_many_indices",
        r"[Tt]oo many index|too many indices",
        Text(
            "There are more indices than the array has dimensions. Look at its `.shape`.",
            "Індексів більше, ніж у масиву вимірів. Подивися на його `.shape`.",
            "Индексов больше, чем у массива измерений. Посмотрите на его `.shape`.",
        ),
    ),
    Cause(
        "mask_of_other_length",
        r"boolean index did not match|Item wrong length|Unalignable boolean|"
        r"Boolean index has wrong",
        Text(
            "The mask and the array that it selects from differ in length.",
            "Маска й масив, з якого вона вибирає, мають різну довжину.",
            "У маски и у массива, из которого она выбирает, разная длина.",
        ),
    ),
    Cause(
        "list_for_array",
        r"(?:list|tuple) indices must be integers or slices, not (?:tuple|list)|'(?:list|tuple|"
        r"range)' object has no attribute '(?:T|shape|sum|mean|std|var|min|max|arg\w+|cumsum|"
        r"reshape|round|astype)'|operand type.*'(?:list|tuple|range)'|multiply sequence|"
        r"concatenate (?:list|tuple)|instances of .*'(?:list|tuple)'",
        Text(
            "A list or a tuple is treated as an array. Turn it into one with `np.array`; if a "
            "function returned several values, unpack them first.",
            "Зі списком або кортежем поводяться як із масивом. Перетвори його за допомогою "
            "`np.array`, а якщо функція повернула кілька значень, спершу розпакуй їх.",
            "Со списком или кортежем обращаются как с массивом. Преобразуйте его с помощью "
            "`np.array`, а если функция вернула несколько значений, сначала распакуйте их.",
        ),
    ),
    Cause(
        "index_not_whole",
        r"valid indices|indices must be|used as indices|non-integer key|"
        r"requires numeric indexers|Cannot index by location",
        Text(
            "An array is indexed by whole numbers or a mask, and this index is neither: it is a "
            "fraction or a name.",
            "Індексом масиву може бути ціле число або маска, а тут стоїть дріб чи назва.",
            "Индексом массива может быть целое число или маска, а здесь стоит дробь или название.",
        ),
    ),
    Cause(
        "columns_not_in_list",
        r"No axis named \D|level name .* is not the name|multiple levels only valid",
        Text(
            "The second column's name was taken for another parameter. Put the names in one "
            "list: `groupby([a, b])`.",
            "Назву другого стовпця сприйнято як інший параметр. Передай назви одним списком: "
            "`groupby([a, b])`.",
            "Название второго столбца принято за другой параметр. Передайте названия одним "
            "списком: `groupby([a, b])`.",
        ),
    ),
    Cause(
        "number_for_sequence",
        r"out of bounds for array of dimension 0",
        Text(
            "One number stands where an array is needed. A sum, a mean or a variance keeps an "
            "array only with `axis`.",
            "Там, де потрібен масив, стоїть одне число. Сума, середнє чи дисперсія дають масив "
            "лише з `axis`.",
            "Там, где нужен массив, стоит одно число. Сумма, среднее и дисперсия дают массив "
            "только с `axis`.",
        ),
    ),
    Cause(
        "no_such_axis",
        r"^AxisError|No axis named",
        Text(
            "The array has no such axis. A vector has only `axis=0`; a table has 0 and 1.",
            "Такої осі в масиву немає. У вектора є лише `axis=0`, у таблиці — 0 і 1.",
            "Такой оси у массива нет. У вектора есть только `axis=0`, у таблицы — 0 и 1.",
        ),
    ),
    Cause(
        "norm_order_for_axis",
        r"Invalid norm order",
        Text(
            "The second argument of `np.linalg.norm` is the kind of norm. Name the axis: `axis=0`.",
            "Другий аргумент `np.linalg.norm` задає вид норми. Вісь треба назвати явно: `axis=0`.",
            "Второй аргумент `np.linalg.norm` задаёт вид нормы. Ось нужно назвать явно: `axis=0`.",
        ),
    ),
    Cause(
        "fractions_into_integers",
        r"Cannot cast ufunc",
        Text(
            "`-=` and `/=` write into the same array, and an array of integers cannot hold "
            "fractions. Make a new one: `X = X - ...`.",
            "`-=` і `/=` записують результат у той самий масив, а цілочисловий масив не вміщує "
            "дробів. Створи новий: `X = X - ...`.",
            "`-=` и `/=` записывают результат в тот же массив, а целочисленный массив не вмещает "
            "дробей. Создайте новый: `X = X - ...`.",
        ),
    ),
    Cause(
        "numbers_for_array",
        r"Cannot interpret .* as a data type|Field elements must be",
        Text(
            "The second argument was taken for a data type. Put the numbers in one pair of "
            "brackets: `np.array([a, b])`, `np.zeros((n, p))`.",
            "Другий аргумент сприйнято як тип даних. Візьми числа в спільні дужки: `np.array([a, "
            "b])`, `np.zeros((n, p))`.",
            "Второй аргумент принят за тип данных. Возьмите числа в общие скобки: `np.array([a, "
            "b])`, `np.zeros((n, p))`.",
        ),
    ),
    Cause(
        "not_square",
        r"must be square|expected square",
        Text(
            "Only a square matrix has eigenvalues, a determinant or an inverse, and this one is "
            "not square.",
            "Власні значення, визначник і обернена є лише у квадратної матриці, а ця не квадратна.",
            "Собственные значения, определитель и обратная есть только у квадратной матрицы, а "
            "эта не квадратная.",
        ),
    ),
    Cause(
        "sizes_differ",
        r"inhomogeneous|with a sequence|could not broadcast|non-broadcastable|shape mismatch|"
        r"input array dimensions|same number of dimensions|cannot reshape|Length of values|"
        r"Length mismatch|Lengths must match|Shape of passed values|same length|same size|"
        r"same first dimension|inconsistent (?:numbers|with)|Unable to coerce|is (?:longer|"
        r"shorter) than argument|must be broadcastable",
        Text(
            "The arrays on this line differ in size, where they must match. Compare their "
            "`.shape`.",
            "Розміри масивів у цьому рядку мають збігатися, а вони різні. Порівняй їхні `.shape`.",
            "Размеры массивов в этой строке должны совпадать, а они разные. Сравните их `.shape`.",
        ),
    ),
    # Tables
    Cause(
        "array_for_table",
        r"'numpy.ndarray' object has no attribute '(columns|index|values|i?loc|corr\w*|cov|"
        r"median|abs|drop|groupby|map|apply|idxm..|to_numpy|unique|sort_values|append|stack)'",
        Text(
            "This is a NumPy array, which has no `.{0}`. Use a NumPy function, or make a "
            "`DataFrame` of it. scikit-learn's `transform` returns arrays too.",
            "Це масив NumPy, і `.{0}` у нього немає. Скористайся функцією NumPy або зроби з "
            "нього `DataFrame`. Метод `transform` у scikit-learn теж повертає масив.",
            "Это массив NumPy, и `.{0}` у него нет. Используйте функцию NumPy или сделайте из "
            "него `DataFrame`. Метод `transform` в scikit-learn тоже возвращает массив.",
        ),
    ),
    Cause(
        "table_for_array",
        r"^(?:InvalidIndex|Key)Error: \(.*slice\(|key of type tuple",
        Text(
            "A pandas table is indexed like a NumPy array. Use `.iloc[:, j]`, or `.to_numpy()` "
            "first.",
            "До таблиці pandas звертаються як до масиву NumPy. Пиши `.iloc[:, j]` або спершу "
            "виклич `.to_numpy()`.",
            "К таблице pandas обращаются как к массиву NumPy. Пишите `.iloc[:, j]` или сначала "
            "вызовите `.to_numpy()`.",
        ),
    ),
    Cause(
        "tuple_for_columns",
        r"^KeyError: \(.*,.*\)$|subset columns with a tuple",
        Text(
            "Several labels in one pair of brackets are read as one key, and there is none such. "
            "Columns need a list, `table[[a, b]]`; one cell needs `.loc[a, b]`.",
            "Кілька міток в одних дужках означають один ключ, а такого немає. Для стовпців "
            "потрібен список: `table[[a, b]]`, для однієї клітинки — `.loc[a, b]`.",
            "Несколько меток в одних скобках означают один ключ, а такого нет. Для столбцов "
            "нужен список: `table[[a, b]]`, для одной ячейки — `.loc[a, b]`.",
        ),
    ),
    Cause(
        "label_not_in_axis",
        r"\[(.+)\] not found in axis",
        Text(
            "`drop` cannot find `{0}`. It looks among rows unless you write `columns=`, and the "
            "name must be one that this table has.",
            "`drop` не знаходить `{0}`. Без `columns=` він шукає серед рядків, а назва має бути "
            "саме з цієї таблиці.",
            "`drop` не находит `{0}`. Без `columns=` он ищет среди строк, а название должно быть "
            "именно из этой таблицы.",
        ),
    ),
    Cause(
        "blank_as_key",
        r"^KeyError: (?:nan|None|<NA>)$",
        Text(
            "A missing value is looked up in a dictionary. Fill the blanks first, or use "
            "`.map(dictionary)`, which lets them through.",
            "У словнику шукають пропуск. Спершу заповни пропуски або скористайся "
            "`.map(словник)`: він їх оминає.",
            "В словаре ищется пропуск. Сначала заполните пропуски или используйте "
            "`.map(словарь)`: он их не трогает.",
        ),
    ),
    Cause(
        "no_such_key",
        r"^KeyError: (.+)",
        Text(
            "There is no such column, label or key here: `{0}`. Check the spelling, and use only "
            "the names given in the instructions.",
            "Такого стовпця, мітки чи ключа тут немає: `{0}`. Перевір написання й покладайся "
            "лише на назви, обіцяні в умові.",
            "Такого столбца, метки или ключа здесь нет: `{0}`. Проверьте написание и полагайтесь "
            "только на названия из условия.",
        ),
    ),
    Cause(
        "blanks_to_integers",
        r"non-finite values|NaN to integer|NA to integer",
        Text(
            "The column has blanks at this point, and a blank cannot become an integer. Fill or "
            "drop them first, and see whether `map` made new ones.",
            "У стовпці на цей момент є пропуски, а пропуск не перетвориш на ціле число. Спершу "
            "заповни або вилучи їх і перевір, чи не додав нових `map`.",
            "В столбце к этому месту есть пропуски, а пропуск нельзя превратить в целое число. "
            "Сначала заполните или удалите их и проверьте, не добавил ли новых `map`.",
        ),
    ),
    Cause(
        "text_to_number",
        r"(?:invalid literal for int\(\) with base 10|could not convert string to float|"
        r"Unable to parse string):? (?:np\.str_\()?['\"](.*?)['\"]",
        Text(
            "The text `{0}` cannot become a number. Remove or replace the letters first. To "
            "change a part of each string, use `.str.replace`: plain `.replace` matches whole "
            "values.",
            "Текст `{0}` не перетворюється на число. Спершу прибери або заміни літери. Частину "
            "рядка змінює `.str.replace`, а звичайний `.replace` шукає лише цілі значення.",
            "Текст `{0}` не превращается в число. Сначала уберите или замените буквы. Часть "
            "строки меняет `.str.replace`, а обычный `.replace` ищет только значения целиком.",
        ),
    ),
    Cause(
        "string_method_on_column",
        r"'Series' object has no attribute '(r?strip|split|removesuffix|extract|lower|endswith)'",
        Text(
            "A column's text methods live under `.str`: write `.str.{0}`.",
            "Текстові методи стовпця доступні через `.str`: пиши `.str.{0}`.",
            "Строковые методы столбца доступны через `.str`: пишите `.str.{0}`.",
        ),
    ),
    Cause(
        "column_not_chosen",
        r"first argument must be callable|'DataFrame' object has no attribute 'str'",
        Text(
            "This works on one column, and is called on the whole table. Pick the column first: "
            "`table[name]`.",
            "Це працює з одним стовпцем, а викликано для всієї таблиці. Спершу вибери стовпець: "
            "`table[name]`.",
            "Это работает с одним столбцом, а вызвано для всей таблицы. Сначала выберите "
            "столбец: `table[name]`.",
        ),
    ),
    Cause(
        "groups_missing",
        r"Function did not transform",
        Text(
            "`transform` needs groups here: call `groupby` before it.",
            "Тут методу `transform` потрібні групи: перед ним виклич `groupby`.",
            "Здесь методу `transform` нужны группы: перед ним вызовите `groupby`.",
        ),
    ),
    Cause(
        "groups_for_values",
        r"operand type.*GroupBy'|GroupBy' object has no attribute '(?:round|values|to_numpy)'",
        Text(
            "`groupby` only forms the groups. Say what to compute in each, with a method such as "
            "`transform`.",
            "`groupby` лише утворює групи. Далі треба вказати, що в кожній обчислити, наприклад "
            "методом `transform`.",
            "`groupby` только образует группы. Дальше нужно указать, что в каждой вычислить, "
            "например методом `transform`.",
        ),
    ),
    Cause(
        "zero_step",
        r"step cannot be zero|arg 3 must not be zero",
        Text(
            "A step cannot be 0. The reverse order is `[::-1]`.",
            "Крок не може дорівнювати 0. Зворотний порядок — це `[::-1]`.",
            "Шаг не может быть равен 0. Обратный порядок — это `[::-1]`.",
        ),
    ),
    Cause(
        "numbers_as_text",
        r"Can only use \.str accessor",
        Text(
            "`.str` needs a column of text, and this one holds something else by now.",
            "Для `.str` потрібен текстовий стовпець, а в цьому вже не текст.",
            "Для `.str` нужен текстовый столбец, а в этом уже не текст.",
        ),
    ),
    Cause(
        "text_in_arithmetic",
        r"operand type.*'str'|instances of .*'str'|concatenate str|dtype '?(?:str|string|"
        r"object)|string dtype|how->|dtype\('<U|Could not convert",
        Text(
            "Text has got into a calculation. Pick the numeric columns, or turn the text into "
            "numbers first.",
            "В обчислення потрапив текст. Вибери числові стовпці або спершу перетвори текст на "
            "числа.",
            "В вычисление попал текст. Выберите числовые столбцы или сначала преобразуйте текст "
            "в числа.",
        ),
    ),
    Cause(
        "labels_do_not_align",
        r"identically-labeled|duplicate labels|incompatible index|"
        r"cannot join with no overlapping|Buffer dtype mismatch|"
        r"Cannot set a DataFrame with multiple",
        Text(
            "pandas matches rows and columns by their labels, and these two objects have "
            "different ones. Compare their `.index` and `.shape`.",
            "pandas зіставляє рядки й стовпці за мітками, а в цих двох об’єктів вони різні. "
            "Порівняй їхні `.index` і `.shape`.",
            "pandas сопоставляет строки и столбцы по меткам, а у этих двух объектов они разные. "
            "Сравните их `.index` и `.shape`.",
        ),
    ),
    # Figures, and what is left
    Cause(
        "pyplot_name_on_axes",
        r"'Axes' object has no attribute '([xy](?:label|lim|ticks))'",
        Text(
            "On `ax` this method is called `set_{0}`.",
            "В об’єкта `ax` цей метод називається `set_{0}`.",
            "У объекта `ax` этот метод называется `set_{0}`.",
        ),
    ),
    Cause(
        "unknown_plot_style",
        r"not a valid (?:value for|format|color)|Unrecognized (?:marker|linestyle)|Invalid RGBA|"
        r"'c' argument|'color' kwarg|RGBA (?:sequence|values)",
        Text(
            "Matplotlib does not understand this colour or style. Numbers to colour by go in "
            '`c=`, and a dashed line is `linestyle="--"`.',
            "Matplotlib не розуміє цього кольору чи стилю. Числа для розфарбування передають у "
            '`c=`, а штрихову лінію задає `linestyle="--"`.',
            "Matplotlib не понимает этот цвет или стиль. Числа для раскраски передают в `c=`, а "
            'штриховую линию задаёт `linestyle="--"`.',
        ),
    ),
    Cause(
        "linalg_left_out",
        r"'numpy' has no attribute '(eigh?|eigvalsh?|svd|norm|det|inv)'",
        Text(
            "This function lives in `np.linalg`: write `np.linalg.{0}`.",
            "Ця функція міститься в `np.linalg`: пиши `np.linalg.{0}`.",
            "Эта функция находится в `np.linalg`: пишите `np.linalg.{0}`.",
        ),
    ),
    Cause(
        "ln_for_log",
        r"has no attribute 'ln'",
        Text(
            "The natural logarithm is `np.log`.",
            "Натуральний логарифм — це `np.log`.",
            "Натуральный логарифм — это `np.log`.",
        ),
    ),
    Cause(
        "no_such_attribute",
        r"'(.+?)' (?:object )?has no attribute '(.+?)'",
        Text(
            "`{0}` has no `{1}`. Check the spelling, down to a final `_`, and that the object is "
            "what you take it for.",
            "У `{0}` немає `{1}`. Перевір написання, аж до `_` наприкінці, і чи справді це той "
            "об’єкт, який ти маєш на увазі.",
            "У `{0}` нет `{1}`. Проверьте написание, вплоть до `_` в конце, и тот ли это объект, "
            "который вы имеете в виду.",
        ),
    ),
    Cause(
        "not_a_sequence",
        r"'(.+?)' object (?:is not (?:subscriptable|iterable)|does not support item assignment)",
        Text(
            "A value of type `{0}` cannot be indexed, looped over or changed in this way.",
            "Значення типу `{0}` не можна так індексувати, перебирати чи змінювати.",
            "Значение типа `{0}` нельзя так индексировать, перебирать или изменять.",
        ),
    ),
    Cause(
        "unfit_operands",
        r"operand type\(s\) for (.+?): '(.+?)' and '(.+?)'|"
        r"'(\S+)' not supported between instances of '(.+?)' and '(.+?)'",
        Text(
            "`{0}` does not work between values of types `{1}` and `{2}`.",
            "Дія `{0}` не працює для значень типів `{1}` і `{2}`.",
            "Операция `{0}` не работает для значений типов `{1}` и `{2}`.",
        ),
    ),
    Cause(
        "too_few_dimensions",
        r"at least (?:one|two|1|2)[- ]d|zero-dimensional arrays",
        Text(
            "An array on this line has fewer dimensions than the function needs: one value stands "
            "for a vector, or a vector for a matrix. Look at its `.shape`.",
            "Масив у цьому рядку має менше вимірів, ніж потрібно функції: замість вектора "
            "передано одне значення або замість матриці — вектор. Подивися на його `.shape`.",
            "У массива в этой строке меньше измерений, чем нужно функции: вместо вектора передано "
            "одно значение или вместо матрицы — вектор. Посмотрите на его `.shape`.",
        ),
    ),
    Cause(
        "too_many_dimensions",
        r"more than 2 dimensions|must be 1-dimensional|object too deep|array with dim [3-9]",
        Text(
            "An array on this line has more dimensions than the function takes. Look at its "
            "`.shape`, and for a spare pair of brackets.",
            "Масив у цьому рядку має більше вимірів, ніж приймає функція. Подивися на його "
            "`.shape` і перевір, чи немає зайвої пари дужок.",
            "У массива в этой строке больше измерений, чем принимает функция. Посмотрите на его "
            "`.shape` и проверьте, нет ли лишней пары скобок.",
        ),
    ),
    Cause(
        "label_or_position",
        r"Location based indexing|cannot do slice indexing",
        Text(
            "`.iloc` takes positions and `.loc` takes labels, and this index is not of the kind "
            "that is needed.",
            "`.iloc` приймає позиції, а `.loc` — мітки; тут індекс не того виду.",
            "`.iloc` принимает позиции, а `.loc` — метки; здесь индекс не того вида.",
        ),
    ),
    Cause(
        "not_numbers",
        r"ufunc '\w+' not supported for the input types|loop of ufunc does not support",
        Text(
            "A NumPy function got something other than an array of a numeric type. Pick the "
            "numeric columns, and convert them with `.astype(float)`.",
            "Функція NumPy отримала не масив числового типу. Вибери числові стовпці й перетвори "
            "їх через `.astype(float)`.",
            "Функция NumPy получила не массив числового типа. Выберите числовые столбцы и "
            "преобразуйте их через `.astype(float)`.",
        ),
    ),
]
