"""What each common type of exception means, for an error whose own cause is not known."""

from pcalab.text import Text

MEANINGS = {
    "TypeError": Text(
        "An operation got a value of a type that it cannot work with. Print `type(...)` of each "
        "value in it, and check the order of the arguments.",
        "Дія отримала значення такого типу, з яким вона не працює. Виведи `type(...)` для кожного "
        "значення в ній і перевір порядок аргументів.",
        "Операция получила значение такого типа, с которым она не работает. Выведите `type(...)` "
        "для каждого значения в ней и проверьте порядок аргументов.",
    ),
    "ValueError": Text(
        "A function cannot take the value, or the size, of one of its arguments. Print what is "
        "passed to it, and compare that with its `help(...)`.",
        "Функції не підходить значення або розмір одного з аргументів. Виведи те, що їй передано, "
        "і звір із довідкою `help(...)`.",
        "Функции не подходит значение или размер одного из аргументов. Выведите то, что ей "
        "передано, и сверьтесь со справкой `help(...)`.",
    ),
    "IndexError": Text(
        "The code asks for an entry that is not there. Print the index, and the size of what it "
        "is taken from.",
        "Код звертається до елемента, якого немає. Виведи індекс і розмір того, звідки його взято.",
        "Код обращается к элементу, которого нет. Выведите индекс и размер того, откуда его берут.",
    ),
    "AttributeError": Text(
        "An object has no such attribute or method, or does not let it be changed. Check the "
        "spelling and the object's type.",
        "Об’єкт не має такого атрибута чи методу або не дозволяє його змінювати. Перевір "
        "написання й тип об’єкта.",
        "У объекта нет такого атрибута или метода, либо его нельзя менять. Проверьте написание и "
        "тип объекта.",
    ),
    "LinAlgError": Text(
        "The matrix does not suit this operation: for example, it has no inverse. Check which "
        "matrix is passed, and whether the formula needs the operation at all.",
        "Матриця не підходить для цієї дії: наприклад, вона не має оберненої. Перевір, яку "
        "матрицю передано й чи є взагалі така дія у формулі.",
        "Матрица не подходит для этой операции: например, у неё нет обратной. Проверьте, какая "
        "матрица передана и есть ли вообще такая операция в формуле.",
    ),
    "OverflowError": Text(
        "A number is too large, or infinite. Check the powers and the divisors.",
        "Число завелике або нескінченне. Перевір степені й дільники.",
        "Число слишком велико или бесконечно. Проверьте степени и делители.",
    ),
    "MemoryError": Text(
        "There is not enough memory. Check the arrays' sizes, and that every loop ends.",
        "Забракло пам’яті. Перевір розміри масивів і чи кожен цикл закінчується.",
        "Не хватило памяти. Проверьте размеры массивов и то, что каждый цикл заканчивается.",
    ),
    "SystemExit": Text(
        "`exit` ends the whole program. To leave a function, write `return`.",
        "`exit` завершує всю програму. Щоб вийти з функції, напиши `return`.",
        "`exit` завершает всю программу. Чтобы выйти из функции, напишите `return`.",
    ),
}
