"""The practice's concept questions, in the lesson's order. Each wrong option is a common belief."""

from pcalab.questions import Option, Question
from pcalab.text import Text

COMPLAINTS = Question(
    "complaints",
    Text(
        "Complaints give a fraud away almost without fail. Why leave them out of a model that "
        "screens new adverts?",
        "Скарги майже безпомилково виказують шахрая. Чому ж їх не варто давати моделі, яка "
        "перевіряє нові оголошення?",
        "Жалобы почти безошибочно выдают мошенника. Почему же их не стоит давать модели, которая "
        "проверяет новые объявления?",
    ),
    [
        Option(
            Text(
                "A feature this strong would drown out the others",
                "Така сильна ознака заглушить решту",
                "Такой сильный признак заглушит остальные",
            ),
            Text(
                "A strong feature is a good thing, provided it is known at the time of prediction.",
                "Сильна ознака — це добре, якщо вона відома в момент прогнозу.",
                "Сильный признак — это хорошо, если он известен в момент прогноза.",
            ),
        ),
        Option(
            Text(
                "They arrive after publication",
                "Вони надходять після публікації",
                "Они поступают после публикации",
            ),
            Text(
                "A new advert has no complaints yet. The model would shine on the archive and "
                "take every new advert for an honest one.",
                "На нове оголошення скарг іще немає. Модель блискуче працювала б на архіві, а всі "
                "нові оголошення вважала б чесними.",
                "На новое объявление жалоб ещё нет. Модель блестяще работала бы на архиве, а все "
                "новые объявления считала бы честными.",
            ),
            right=True,
        ),
        Option(
            Text(
                "Honest sellers get complaints too",
                "На чесних продавців теж скаржаться",
                "На честных продавцов тоже жалуются",
            ),
            Text(
                "Only 2% of them do, and a feature need not be flawless to be useful.",
                "Таких лише 2%, а корисна ознака й не мусить бути бездоганною.",
                "Таких лишь 2%, а полезный признак и не обязан быть безупречным.",
            ),
        ),
    ],
)

CORRELATION = Question(
    "correlation",
    Text(
        "And what if two features have zero correlation?",
        "А якщо кореляція двох ознак дорівнює нулю?",
        "А если корреляция двух признаков равна нулю?",
    ),
    [
        Option(
            Text(
                "They may still be related, but not linearly",
                "Зв’язок можливий, але не лінійний",
                "Связь возможна, но не линейная",
            ),
            Text(
                "For x = −1, 0, 1 and y = x² the correlation is zero. Turning the axes will not "
                "straighten a parabola, so PCA cannot use such a relationship.",
                "Для x = −1, 0, 1 та y = x² кореляція нульова. Поворотом осей параболу не "
                "випрямиш, тож таким зв’язком PCA не скористається.",
                "Для x = −1, 0, 1 и y = x² корреляция нулевая. Поворотом осей параболу не "
                "выпрямить, так что такой связью PCA не воспользуется.",
            ),
            right=True,
        ),
        Option(
            Text(
                "Neither tells us anything about the other",
                "Одна нічого не каже про другу",
                "Один ничего не говорит о другом",
            ),
            Text(
                "Take x = −1, 0, 1 and y = x²: the correlation is zero, yet x determines y.",
                "Візьми x = −1, 0, 1 та y = x²: кореляція нульова, хоча x повністю визначає y.",
                "Возьмите x = −1, 0, 1 и y = x²: корреляция нулевая, хотя x полностью определяет "
                "y.",
            ),
        ),
        Option(
            Text(
                "One of them is redundant",
                "Одна з них зайва",
                "Один из них лишний",
            ),
            Text(
                "Features repeat each other when their correlation is near +1 or −1, not zero.",
                "Одна одну повторюють якраз ознаки з кореляцією, близькою до +1 або −1.",
                "Друг друга повторяют как раз признаки с корреляцией, близкой к +1 или −1.",
            ),
        ),
    ],
)

BEST_AXIS = Question(
    "best_axis",
    Text(
        "Which axis has the smallest error?",
        "Де проходить вісь із найменшою похибкою?",
        "Где проходит ось с наименьшей ошибкой?",
    ),
    [
        Option(
            Text(
                "The one at right angles to the axis of greatest variance",
                "Перпендикулярно до осі з найбільшою дисперсією",
                "Перпендикулярно оси с наибольшей дисперсией",
            ),
            Text(
                "That axis has the smallest variance and the largest error: try 125°.",
                "Там найменша дисперсія, а похибка якраз найбільша: спробуй 125°.",
                "Там наименьшая дисперсия, а ошибка как раз наибольшая: попробуйте 125°.",
            ),
        ),
        Option(
            Text(
                "It depends on the cloud: here the two axes coincide by chance",
                "Залежить від хмари: тут дві осі збіглися випадково",
                "Зависит от облака: здесь две оси совпали случайно",
            ),
            Text(
                "It is no accident. In any cloud, variance plus error is the same at every angle.",
                "Це не випадковість: у будь-якій хмарі сума дисперсії й похибки від кута не "
                "залежить.",
                "Это не случайность: в любом облаке сумма дисперсии и ошибки от угла не зависит.",
            ),
        ),
        Option(
            Text(
                "Always the axis of greatest variance",
                "Це завжди вісь із найбільшою дисперсією",
                "Это всегда ось с наибольшей дисперсией",
            ),
            Text(
                "By Pythagoras, a point's squared score plus its squared perpendicular is its "
                "squared distance from the centre, whatever the angle. What the variance gains, "
                "the error loses.",
                "За теоремою Піфагора квадрат координати плюс квадрат перпендикуляра — це квадрат "
                "відстані до центра, хоч як повертай вісь. На скільки зростає дисперсія, на "
                "стільки спадає похибка.",
                "По теореме Пифагора квадрат координаты плюс квадрат перпендикуляра — это квадрат "
                "расстояния до центра, как ни поверни ось. На сколько растёт дисперсия, на "
                "столько убывает ошибка.",
            ),
            right=True,
        ),
    ],
)

STANDARDISING = Question(
    "standardising",
    Text(
        "What has standardising changed?",
        "Що змінила стандартизація?",
        "Что изменила стандартизация?",
    ),
    [
        Option(
            Text(
                "Only each feature's origin and unit",
                "Лише початок відліку й одиницю кожної ознаки",
                "Только начало отсчёта и единицу измерения каждого признака",
            ),
            Text(
                "Every mean is now 0 and every standard deviation 1. The shapes of the "
                "distributions and the correlations are as they were.",
                "Тепер усі середні дорівнюють 0, а стандартні відхилення — 1. Форма розподілів і "
                "кореляції залишилися ті самі.",
                "Теперь все средние равны 0, а стандартные отклонения — 1. Корреляции и форма "
                "распределений остались прежними.",
            ),
            right=True,
        ),
        Option(
            Text(
                "The features are now normally distributed, with no outliers",
                "Розподіл ознак став нормальним, без викидів",
                "Распределение признаков стало нормальным, без выбросов",
            ),
            Text(
                "Shifting and scaling keep the shape. The most expensive phone is still 10 "
                "standard deviations above the mean price.",
                "Зсув і розтяг форми не змінюють. Ціна найдорожчого телефона й далі на 10 "
                "стандартних відхилень вища за середню.",
                "Сдвиг и растяжение форму не меняют. Цена самого дорогого телефона по-прежнему на "
                "10 стандартных отклонений выше средней.",
            ),
        ),
        Option(
            Text(
                "The features are no longer correlated",
                "Ознаки перестали корелювати",
                "Признаки перестали коррелировать",
            ),
            Text(
                "Correlation does not depend on units: that of the two price estimates is still "
                "0.989. Turning the axes will remove it.",
                "Кореляція від одиниць не залежить: у двох оцінок вартості вона й далі 0,989. "
                "Її прибере поворот осей.",
                "Корреляция от единиц измерения не зависит: у двух оценок стоимости она "
                "по-прежнему 0,989. Её уберёт поворот осей.",
            ),
        ),
    ],
)

EIGENVALUES = Question(
    "eigenvalues",
    Text(
        "Each standardised feature has a variance of about 1, yet PC1 has 2.8. How can that be?",
        "Дисперсія кожної стандартизованої ознаки — близько 1, а в PC1 вона аж 2,8. Як так?",
        "Дисперсия каждого стандартизованного признака — около 1, а у PC1 она целых 2,8. Как это "
        "возможно?",
    ),
    [
        Option(
            Text(
                "PCA stretches the cloud along the first axis",
                "PCA розтягує хмару вздовж першої осі",
                "PCA растягивает облако вдоль первой оси",
            ),
            Text(
                "PCA only turns the axes. With all seven kept, distances between points are "
                "unchanged.",
                "PCA лише повертає осі. Поки залишено всі сім, відстані між точками ті самі.",
                "PCA лишь поворачивает оси. Пока оставлены все семь, расстояния между точками "
                "те же.",
            ),
        ),
        Option(
            Text(
                "Several features rise and fall together",
                "Кілька ознак зростають і спадають разом",
                "Несколько признаков растут и убывают вместе",
            ),
            Text(
                "Their spreads add up along one diagonal direction, and less is left for the "
                "others. The total is still about 7.",
                "Їхній розкид складається вздовж одного навскісного напрямку, зате іншим напрямкам "
                "дістається менше. Сума й далі близько 7.",
                "Их разброс складывается вдоль одного наклонного направления, зато другим "
                "достаётся меньше. Сумма по-прежнему около 7.",
            ),
            right=True,
        ),
        Option(
            Text(
                "Prices in hryvnias are large numbers",
                "Ціни в гривнях — великі числа",
                "Цены в гривнах — большие числа",
            ),
            Text(
                "Standardising has removed the hryvnias. Were the features uncorrelated, every "
                "eigenvalue would be about 1.",
                "Після стандартизації гривень уже немає. Якби ознаки не корелювали, усі власні "
                "значення були б близько 1.",
                "После стандартизации гривен уже нет. Если бы признаки не коррелировали, все "
                "собственные значения были бы около 1.",
            ),
        ),
    ],
)

SIGN = Question(
    "sign",
    Text(
        "Your program gives the axis (0.6, −0.8). Which vector describes the same axis?",
        "Твоя програма видала вісь (0,6; −0,8). Який вектор задає ту саму вісь?",
        "Ваша программа выдала ось (0,6; −0,8). Какой вектор задаёт ту же ось?",
    ),
    [
        Option(
            Text("(0.6, 0.8)", "(0,6; 0,8)", "(0,6; 0,8)"),
            Text(
                "Only one sign has changed, so this is a mirror image: a different line.",
                "Знак змінився лише в одного елемента, а це дзеркальне відображення: інша пряма.",
                "Знак изменился только у одного элемента, а это зеркальное отражение: другая "
                "прямая.",
            ),
        ),
        Option(
            Text("(−0.6, 0.8)", "(−0,6; 0,8)", "(−0,6; 0,8)"),
            Text(
                "The whole vector has changed sign. The line is the same, and the scores on it "
                "merely change sign too.",
                "Знак змінив увесь вектор. Пряма та сама, лише координати на ній теж змінять знак.",
                "Весь вектор сменил знак. Прямая та же, только координаты на ней тоже сменят знак.",
            ),
            right=True,
        ),
        Option(
            Text(
                "Both, as the absolute values match",
                "Обидва, бо модулі елементів однакові",
                "Оба, ведь модули элементов одинаковы",
            ),
            Text(
                "These two lines cross at 74°. Comparing absolute values entry by entry confuses "
                "different axes.",
                "Ці дві прямі перетинаються під кутом 74°. Порівнюючи модулі поелементно, "
                "сплутаєш різні осі.",
                "Эти две прямые пересекаются под углом 74°. Сравнивая модули поэлементно, легко "
                "спутать разные оси.",
            ),
        ),
    ],
)

LOADINGS = Question(
    "loadings",
    Text(
        "We keep only PC1 and PC2. How many features of a new advert go into computing them?",
        "Ми залишили тільки PC1 і PC2. Скільки ознак нового оголошення потрібно, щоб їх обчислити?",
        "Мы оставили только PC1 и PC2. Сколько признаков нового объявления нужно, чтобы их "
        "вычислить?",
    ),
    [
        Option(
            Text("The two most important", "Дві найважливіші", "Два самых важных"),
            Text(
                "That would be feature selection. PCA picks no columns: it builds new ones.",
                "Це був би відбір ознак. PCA не вибирає стовпців, а будує нові.",
                "Это был бы отбор признаков. PCA не выбирает столбцы, а строит новые.",
            ),
        ),
        Option(
            Text(
                "Those with positive loadings",
                "Ті, що мають додатні навантаження",
                "Те, у которых нагрузки положительны",
            ),
            Text(
                "A loading's size says how much the feature counts. Its sign only says which way "
                "the feature pulls.",
                "Вагу ознаки показує модуль навантаження, а знак — лише в який бік вона тягне.",
                "О вкладе признака говорит модуль нагрузки. Её знак показывает лишь, в какую "
                "сторону признак сдвигает компоненту.",
            ),
        ),
        Option(
            Text("All seven", "Усі сім", "Все семь"),
            Text(
                "Each component mixes all the features. PCA shortens the description, not the "
                "list of things to measure.",
                "Кожна компонента змішує всі ознаки. PCA скорочує опис, а не перелік того, що "
                "треба виміряти.",
                "Каждая компонента смешивает все признаки. PCA сокращает описание, а не список "
                "того, что нужно измерить.",
            ),
            right=True,
        ),
    ],
)

REGRESSION = Question(
    "regression",
    Text(
        "Swap the features' roles: predict the price from the catalogue price, and draw both "
        "lines in the same figure. Which will move?",
        "Поміняймо ознаки ролями: прогнозуймо ціну за каталожною, а прямі намалюймо на тому "
        "самому рисунку. Яка з них зміниться?",
        "Поменяем признаки ролями: будем предсказывать цену по каталожной, а прямые нарисуем на "
        "том же рисунке. Какая из них изменится?",
    ),
    [
        Option(
            Text("Only the regression line", "Лише пряма регресії", "Только прямая регрессии"),
            Text(
                "Its residuals become horizontal, and its slope goes from 0.414 to 0.917. "
                "Perpendiculars treat both features alike, so PCA's slope stays 0.5.",
                "Залишки стануть горизонтальними, і нахил зросте з 0,414 до 0,917. Для "
                "перпендикулярів ознаки рівноправні, тож у PCA він і далі 0,5.",
                "Остатки станут горизонтальными, и наклон вырастет с 0,414 до 0,917. Для "
                "перпендикуляров признаки равноправны, так что у PCA он по-прежнему 0,5.",
            ),
            right=True,
        ),
        Option(
            Text("Neither", "Жодна", "Ни одна"),
            Text(
                "The points are the same, but regression now shrinks horizontal residuals, and "
                "another line does that best.",
                "Точки ті самі, але регресія тепер зменшує горизонтальні залишки, а для них "
                "найкраща інша пряма.",
                "Точки те же, но регрессия теперь уменьшает горизонтальные остатки, а для них "
                "лучше другая прямая.",
            ),
        ),
        Option(
            Text("Both", "Обидві", "Обе"),
            Text(
                "PCA predicts nothing, so it has no roles to swap.",
                "PCA нічого не прогнозує, тож і ролей у ознак для нього немає.",
                "PCA ничего не предсказывает, так что и ролей у признаков для него нет.",
            ),
        ),
    ],
)

RECONSTRUCTION = Question(
    "reconstruction",
    Text(
        "Five components retain 94% of the variance. What follows from that?",
        "П’ять компонент зберігають 94% дисперсії. Що з цього випливає?",
        "Пять компонент сохраняют 94% дисперсии. Что из этого следует?",
    ),
    [
        Option(
            Text(
                "94% of every advert is reconstructed",
                "Кожне оголошення відновлено на 94%",
                "Каждое объявление восстановлено на 94%",
            ),
            Text(
                "The share refers to the whole table. Some adverts lose over half of their "
                "squared distance from the centre.",
                "Ця частка стосується всієї таблиці. Окремі оголошення втрачають понад половину "
                "квадрата своєї відстані до центра.",
                "Эта доля относится ко всей таблице. Отдельные объявления теряют больше половины "
                "квадрата своего расстояния до центра.",
            ),
        ),
        Option(
            Text(
                "Each feature keeps 94% of its variance",
                "Кожна ознака зберігає 94% своєї дисперсії",
                "Каждый признак сохраняет 94% своей дисперсии",
            ),
            Text(
                "Only on average: the price loses 21%, and account age almost nothing.",
                "Це правда лише в середньому: ціна втрачає 21%, а вік акаунта — майже нічого.",
                "Это верно лишь в среднем: цена теряет 21%, а возраст аккаунта — почти ничего.",
            ),
        ),
        Option(
            Text(
                "The error is 6% of the total variance",
                "Похибка становить 6% загальної дисперсії",
                "Ошибка составляет 6% общей дисперсии",
            ),
            Text(
                "That is 0.41 out of 7.01. The share does not say which adverts and features bear "
                "the loss.",
                "0,41 із 7,01. А на які оголошення й ознаки припали втрати, ця частка не каже.",
                "0,41 из 7,01. А на какие объявления и признаки пришлись потери, эта доля не "
                "говорит.",
            ),
            right=True,
        ),
    ],
)

LABELS = Question(
    "labels",
    Text(
        "Shuffle the fraud labels at random and run PCA again. What happens to the axes?",
        "Перемішаймо мітки шахрайства навмання й виконаймо PCA ще раз. Що станеться з осями?",
        "Перемешаем метки мошенничества случайным образом и выполним PCA ещё раз. Что произойдёт "
        "с осями?",
    ),
    [
        Option(
            Text(
                "They turn to separate the new classes",
                "Повернуться так, щоб розділити нові класи",
                "Повернутся так, чтобы разделить новые классы",
            ),
            Text(
                "That is what supervised methods do, such as linear discriminant analysis.",
                "Так поводяться методи навчання з учителем, наприклад лінійний дискримінантний "
                "аналіз.",
                "Так ведут себя методы обучения с учителем, например линейный дискриминантный "
                "анализ.",
            ),
        ),
        Option(
            Text("Nothing", "Нічого", "Ничего"),
            Text(
                "PCA never sees the labels. It keeps the largest differences, not those that "
                "matter most to us.",
                "PCA міток не бачить. Він зберігає найбільші відмінності, а не найважливіші "
                "для нас.",
                "PCA меток не видит. Он сохраняет самые большие различия, а не самые важные "
                "для нас.",
            ),
            right=True,
        ),
        Option(
            Text(
                "They stay the same, but explain less of the variance",
                "Залишаться, але пояснюватимуть менше дисперсії",
                "Останутся, но будут объяснять меньше дисперсии",
            ),
            Text(
                "The variance explained is that of the features, not of the label.",
                "Компоненти пояснюють дисперсію ознак, а не мітки.",
                "Компоненты объясняют дисперсию признаков, а не меток.",
            ),
        ),
    ],
)

UNITS = Question(
    "units",
    Text(
        "With prices in millions of hryvnias and no standardising, three eigenvalues are almost "
        "zero. What does that show?",
        "Якщо записати ціни в мільйонах гривень і не стандартизувати, три власні значення будуть "
        "майже нульові. Про що це свідчить?",
        "Если записать цены в миллионах гривен и не стандартизовать, три собственных значения "
        "будут почти нулевыми. О чём это говорит?",
    ),
    [
        Option(
            Text(
                "Three features can be expressed in terms of the others",
                "Три ознаки можна виразити через решту",
                "Три признака можно выразить через остальные",
            ),
            Text(
                "That would follow only for standardised data, and those have just one small "
                "eigenvalue.",
                "Так можна міркувати лише після стандартизації, а там мале значення тільки одне.",
                "Так можно рассуждать лишь после стандартизации, а там малое значение только одно.",
            ),
        ),
        Option(
            Text(
                "Prices say almost nothing about the phones",
                "Ціни майже нічого не кажуть про телефони",
                "Цены почти ничего не говорят о телефонах",
            ),
            Text(
                "They say exactly as much as they did in hryvnias, when they made up PC1.",
                "Кажуть рівно стільки ж, як у гривнях, коли саме з них складалася PC1.",
                "Говорят ровно столько же, сколько в гривнах, когда именно из них состояла PC1.",
            ),
        ),
        Option(
            Text(
                "Three columns now hold tiny numbers",
                "У трьох стовпцях тепер крихітні числа",
                "В трёх столбцах теперь крошечные числа",
            ),
            Text(
                "That is all it shows. Dividing a column by a million divides its variance by "
                "10¹².",
                "І тільки. Коли стовпець ділять на мільйон, його дисперсія меншає в 10¹² разів.",
                "И только. Когда столбец делят на миллион, его дисперсия уменьшается в 10¹² раз.",
            ),
            right=True,
        ),
    ],
)

NEW_ROWS = Question(
    "new_rows",
    Text(
        "The model is trained, and a hundred new adverts arrive. How do we get their scores?",
        "Модель навчено, і надійшла сотня нових оголошень. Як отримати їхні компоненти?",
        "Модель обучена, и поступила сотня новых объявлений. Как получить их координаты на "
        "главных осях?",
    ),
    [
        Option(
            Text(
                "Call `transform` on both the scaler and PCA",
                "`transform` і стандартизатора, і PCA",
                "Вызвать `transform` и у стандартизатора, и у PCA",
            ),
            Text(
                "The means, scales and axes are part of the trained model. They are only applied.",
                "Середні, масштаби й осі — частина навченої моделі, тож їх лише застосовують.",
                "Средние, масштабы и оси — часть обученной модели, поэтому их только применяют.",
            ),
            right=True,
        ),
        Option(
            Text(
                "Call `fit_transform` on both, with the new rows",
                "`fit_transform` обох на нових рядках",
                "Вызвать у обоих `fit_transform` на новых строках",
            ),
            Text(
                "That finds different axes: the new PC2 would not be the PC2 that the model "
                "learnt.",
                "Вийдуть інші осі: нова PC2 буде вже не тією PC2, на якій навчалася модель.",
                "Получатся другие оси: новая PC2 будет уже не той PC2, на которой обучалась "
                "модель.",
            ),
        ),
        Option(
            Text(
                "The scaler's `fit_transform`, then PCA's `transform`",
                "`fit_transform` стандартизатора, потім `transform` PCA",
                "Вызвать `fit_transform` у стандартизатора, затем `transform` у PCA",
            ),
            Text(
                "An advert's scores would then depend on its batch: a hundred expensive phones "
                "would look average.",
                "Тоді координати оголошення залежали б від сусідів: сто дорогих телефонів "
                "здалися б звичайними.",
                "Тогда координаты объявления зависели бы от остальных новых строк: сто дорогих "
                "телефонов показались бы обычными.",
            ),
        ),
    ],
)

PIPELINE = Question(
    "pipeline",
    Text(
        "Someone standardises the whole board, runs PCA on it, and then cross-validates only the "
        "logistic regression. Is there a leak?",
        "Хтось стандартизував усю дошку, виконав на ній PCA, а перехресну перевірку влаштував "
        "лише логістичній регресії. Чи є тут витік?",
        "Кто-то стандартизовал всю доску, выполнил на ней PCA, а кросс-валидацию провёл только "
        "для логистической регрессии. Есть ли здесь утечка?",
    ),
    [
        Option(
            Text(
                "No: PCA never saw the labels",
                "Витоку немає, адже PCA не бачив міток",
                "Утечки нет, ведь PCA не видел меток",
            ),
            Text(
                "It saw the test rows' features, which a model in real use cannot know in advance.",
                "Він бачив ознаки тестових рядків, а справжня модель наперед їх не знає.",
                "Он видел признаки тестовых строк, а в реальной работе модель заранее их не знает.",
            ),
        ),
        Option(
            Text(
                "Yes: the test folds helped to choose the axes",
                "Витік є: тестові блоки вплинули на осі",
                "Утечка есть: тестовые блоки повлияли на оси",
            ),
            Text(
                "The effect on AUC may be small, but only an honest run can tell. In a pipeline, "
                "every step is fitted anew for each fold.",
                "На AUC це може майже не позначитися, але без чесного досліду цього не дізнаєшся. "
                "У конвеєрі кожен крок навчається заново для кожного блоку.",
                "На AUC это может почти не сказаться, но без честного эксперимента этого не "
                "узнать. В конвейере каждый шаг обучается заново для каждого блока.",
            ),
            right=True,
        ),
        Option(
            Text(
                "No: cross-validation rules out leaks",
                "Витоку немає: перехресна перевірка його унеможливлює",
                "Утечки нет: кросс-валидация её исключает",
            ),
            Text(
                "It guards only the steps that it fits itself.",
                "Вона захищає лише ті кроки, які навчає сама.",
                "Она защищает только те шаги, которые обучает сама.",
            ),
        ),
    ],
)

QUESTIONS = [
    COMPLAINTS,
    CORRELATION,
    BEST_AXIS,
    STANDARDISING,
    EIGENVALUES,
    SIGN,
    LOADINGS,
    REGRESSION,
    RECONSTRUCTION,
    LABELS,
    UNITS,
    NEW_ROWS,
    PIPELINE,
]
