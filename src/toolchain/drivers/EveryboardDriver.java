import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Calls a method on each line of `cases`, and writes one line for each to `answers`.
 * Arguments: KIND NAME CLASS..., with the likeliest class first.
 */
public final class EveryboardDriver {
    private final String kind;
    private final Method method;

    private EveryboardDriver(String kind, Method method) {
        this.kind = kind;
        this.method = method;
        method.setAccessible(true);
    }

    public static void main(String[] args) throws Exception {
        Method method = find(args[1], signatures(args[0]), args);
        EveryboardDriver driver = new EveryboardDriver(args[0], method);
        try (BufferedReader cases = Files.newBufferedReader(Paths.get("cases"));
                OutputStream answers = new FileOutputStream("answers")) {
            for (String line = cases.readLine(); line != null; line = cases.readLine()) {
                String answer = driver.answer(line).replace('\n', ' ') + "\n";
                answers.write(answer.getBytes(StandardCharsets.UTF_8));
            }
        }
        System.exit(0);
    }

    /** The types of the arguments that can be supplied, the usual ones first. */
    private static Class<?>[][] signatures(String kind) {
        switch (kind) {
            case "engine":
                return new Class<?>[][] {{Integer.class, Integer.class, Integer.class}};
            case "game":
                return new Class<?>[][] {{int[][].class}};
            default:
                return new Class<?>[][] {{String[].class}, {ArrayList.class}};
        }
    }

    private static boolean accepts(Class<?>[] parameters, Class<?>[] arguments) {
        boolean fits = parameters.length == arguments.length;
        for (int index = 0; fits && index < parameters.length; index++) {
            Class<?> parameter = parameters[index];
            boolean takesInt = parameter == int.class || parameter == long.class;
            fits = parameter.isAssignableFrom(arguments[index]) || takesInt && arguments[index] == Integer.class;
        }
        return fits;
    }

    /** Looks in the named classes and then in those nested in them; public methods go first. */
    private static Method find(String name, Class<?>[][] signatures, String[] args) throws Exception {
        Deque<Class<?>> classes = new ArrayDeque<>();
        for (String className : Arrays.copyOfRange(args, 2, args.length)) {
            classes.add(Class.forName(className));
        }
        while (!classes.isEmpty()) {
            Class<?> owner = classes.remove();
            Method[] methods = owner.getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(each -> !Modifier.isPublic(each.getModifiers())));
            for (Class<?>[] signature : signatures) {
                for (Method method : methods) {
                    boolean fits = method.getName().equals(name) && accepts(method.getParameterTypes(), signature);
                    if (fits && !Modifier.isAbstract(method.getModifiers())) {
                        return method;
                    }
                }
            }
            Class<?>[] nested = owner.getDeclaredClasses();
            Arrays.sort(nested, Comparator.comparing(Class::getName));
            classes.addAll(Arrays.asList(nested));
        }
        String wanted = Arrays.stream(signatures[0]).map(Class::getSimpleName).collect(Collectors.joining(", "));
        throw new NoSuchMethodException(name + "(" + wanted + ")");
    }

    private String answer(String line) throws Exception {
        StringBuilder out = new StringBuilder();
        try {
            if (kind.equals("engine")) {
                int[][] calls = listsOfNumbers(line);
                Object engine = create(method.getDeclaringClass(), calls[0][0]);
                for (int[] call : Arrays.copyOfRange(calls, 1, calls.length)) {
                    out.append(words(method.invoke(engine, call[0], call[1], call[2]))).append(' ');
                }
            } else {
                Object argument = kind.equals("game") ? listsOfNumbers(line) : rows(line);
                boolean isStatic = Modifier.isStatic(method.getModifiers());
                Object object = isStatic ? null : create(method.getDeclaringClass());
                out.append(words(method.invoke(object, argument)));
            }
        } catch (InvocationTargetException wrapper) {
            out.append(describe(wrapper.getCause()));
        }
        return out.toString();
    }

    private static Object create(Class<?> owner, Object... setup) throws Exception {
        List<Object> arguments = new ArrayList<>(Arrays.asList(setup));
        if (owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers())) {
            arguments.add(0, create(owner.getEnclosingClass()));
        }
        Class<?>[] types = new Class<?>[arguments.size()];
        for (int index = 0; index < types.length; index++) {
            types[index] = arguments.get(index).getClass();
        }
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (accepts(constructor.getParameterTypes(), types)) {
                constructor.setAccessible(true);
                return constructor.newInstance(arguments.toArray());
            }
        }
        throw new NoSuchMethodException(owner.getName() + " has no constructor that fits");
    }

    private Object rows(String line) {
        String[] rows = line.substring(2, line.length() - 2).split("\",\"");
        boolean wantsList = !method.getParameterTypes()[0].isInstance(rows);
        return wantsList ? new ArrayList<>(Arrays.asList(rows)) : rows;
    }

    private static int[][] listsOfNumbers(String line) {
        String[] lists = line.substring(2, line.length() - 2).replace("],[", ";").split(";");
        int[][] numbers = new int[lists.length][];
        for (int list = 0; list < lists.length; list++) {
            String[] items = lists[list].split(",");
            numbers[list] = new int[items.length];
            for (int item = 0; item < items.length; item++) {
                numbers[list][item] = Integer.parseInt(items[item]);
            }
        }
        return numbers;
    }

    private static String words(Object value) {
        if (value instanceof Enum) {
            return ((Enum<?>) value).name().toLowerCase(Locale.ROOT);
        }
        boolean isBare = value == null || value instanceof Boolean || value instanceof Number;
        return isBare ? String.valueOf(value) : "\"" + value + "\"";
    }

    private static String describe(Throwable error) {
        String place = "";
        for (StackTraceElement frame : error.getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|sun)\\..*")) {
                place = " at line " + frame.getLineNumber();
                break;
            }
        }
        String message = error.getMessage() == null ? "" : error.getMessage();
        return "error: " + message + "\t" + error.getClass().getSimpleName() + place;
    }
}
