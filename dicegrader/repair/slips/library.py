"""The parts of Java's library that a first course uses."""

from __future__ import annotations

_CLASSES = {
    "java.lang": "String System Math Integer Long Double Float Boolean Character Object StringBuilder Exception"
    " RuntimeException IllegalArgumentException NumberFormatException Override Comparable Thread",
    "java.util": "Scanner Random Arrays ArrayList List LinkedList Map HashMap TreeMap LinkedHashMap Set HashSet TreeSet"
    " LinkedHashSet Collections Collection Comparator Iterator Queue Deque ArrayDeque PriorityQueue Stack Locale"
    " Objects Optional StringJoiner StringTokenizer InputMismatchException NoSuchElementException Date Calendar",
    "java.util.stream": "Collectors IntStream Stream",
    "java.util.function": "Function Predicate Supplier Consumer BiFunction",
    "java.util.concurrent": "ThreadLocalRandom",
    "java.util.regex": "Pattern Matcher",
    "java.io": "File FileReader FileWriter BufferedReader BufferedWriter InputStreamReader OutputStreamWriter Console"
    " PrintWriter PrintStream FileInputStream FileOutputStream IOException FileNotFoundException",
    "java.nio.file": "Files Path Paths",
    "java.text": "DecimalFormat NumberFormat",
    "java.math": "BigDecimal BigInteger RoundingMode",
    "java.time": "LocalDate LocalTime LocalDateTime Duration",
    "javax.swing": "JOptionPane",
}
PACKAGE_OF = {name: package for package, names in _CLASSES.items() for name in names.split()}
OF_MATH = "abs min max pow sqrt round floor ceil random log log10 exp sin cos tan hypot floorMod toRadians PI"
_MEMBERS = (
    "out in err print println printf format exit close flush write newLine readLine readAllLines exists next nextLine"
    " nextInt nextLong nextDouble nextFloat nextBoolean hasNext hasNextLine hasNextInt hasNextDouble length charAt"
    " substring indexOf lastIndexOf equals equalsIgnoreCase compareTo compareToIgnoreCase contains startsWith endsWith"
    " isEmpty isBlank trim strip split replace replaceAll repeat join matches toUpperCase toLowerCase toCharArray"
    " toString valueOf parseInt parseLong parseDouble isDigit isLetter isLetterOrDigit isUpperCase isLowerCase"
    " isWhitespace getNumericValue append insert reverse setCharAt deleteCharAt size add get set remove clear put"
    " containsKey getOrDefault keySet values entrySet getKey getValue push pop peek poll sort fill copyOf asList"
    " shuffle stream sum MAX_VALUE MIN_VALUE"
)
_WORDS = "int long double float boolean char void true false null this return break continue java util io text"
NAMES = (*PACKAGE_OF, *OF_MATH.split(), *_MEMBERS.split(), *_WORDS.split())
SYNONYMS = (
    ("print", "println", "write", "append"),
    ("add", "put", "append", "push"),
    ("get", "charAt"),
    ("contains", "containsKey"),
    ("readLine", "nextLine", "next"),
)
"""What different classes call the same thing."""
